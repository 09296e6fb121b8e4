-- The rules that Lua decides by, as store/format/RulesCodec.java packs them.
-- A time that is not set is infinite, and so is a limit. Durations are in milliseconds.
return function(bytes)
  local paused, queue, publicJoin, countsRefunded, opensAt, closesAt, presaleOpensAt, joinClosesAt, endsAt, deleteAt,
    limit, hold, maxHold, turn, maxHeld = struct.unpack('>BBBBddddddddddd', bytes)
  local state = now >= closesAt and 'sale-closed' or paused == 1 and 'sale-paused'
    or now < opensAt and 'sale-not-open' or 'open'
  -- `state` is 'open', or the code that refuses a purchase.
  return { state = state, paused = paused == 1, queue = queue == 1, publicJoin = publicJoin == 1,
    countsRefunded = countsRefunded == 1, opensAt = opensAt, inPresale = presaleOpensAt <= now and now < opensAt,
    joinClosesAt = joinClosesAt, endsAt = endsAt, deleteAt = deleteAt, limit = limit, hold = hold, maxHold = maxHold,
    turn = turn, maxHeld = maxHeld }
end
