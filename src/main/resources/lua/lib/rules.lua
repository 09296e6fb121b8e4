-- Why a cart cannot be had. Each check answers a refusal, or nothing. store/Refusals.java reads them.
local function windowRefusal()
  if now >= rules.closesAt then return { 'sale-closed' } end
  if rules.paused == 1 then return { 'sale-paused' } end
  if now < rules.opensAt then return { 'sale-not-open', rules.opensAt, now } end
end

local function limitRefusal(lines, buyer)
  local wanted, ownedInAll = 0, 0
  for i = 1, #lines do
    local sku, quantity = lines[i].sku, lines[i].quantity
    local limit, owned, total = items[sku].limit, unitsOwned(buyer, sku)
    if limit > 0 and owned + quantity > limit then return { 'limit-exceeded', limit, sku } end
    wanted, ownedInAll = wanted + quantity, total
  end
  local limit = rules.limitPerBuyer
  if limit > 0 and ownedInAll + wanted > limit then return { 'limit-exceeded', limit } end
end

-- What does not depend on the buyer is kept with the cart's lines, which a crowd shares.
local function buyerRefusal(lines, buyer)
  if lines.limited == nil then
    local limited = rules.limitPerBuyer > 0
    for i = 1, #lines do
      local item = items[lines[i].sku]
      if not item then return { 'unknown-sku', lines[i].sku } end
      limited = limited or item.limit > 0
    end
    lines.limited = limited
  end
  if lines.limited then return buyer == '' and { 'buyer-required' } or limitRefusal(lines, buyer) end
end

local function stockRefusal(lines)
  local refusal
  for i = 1, #lines do
    local sku, quantity = lines[i].sku, lines[i].quantity
    local item = items[sku]
    if quantity > item.available then
      refusal = refusal or { 'all-held', '' }
      refusal[2] = refusal[2] .. pack('>sI6I6I6', sku, quantity, item.available, item.held)
      if quantity > item.available + item.held then refusal[1] = 'sold-out' end
    end
  end
  return refusal
end
