-- A binary heap of a line's members (lib/queue/line), with the earliest at index 1.
local heap = {}

-- Lua's own < on text follows the server's locale, so ids are compared byte by byte.
local function hasEarlierId(a, b)
  for at = -16, -1 do
    local difference = string.byte(a.member, at) - string.byte(b.member, at)
    if difference ~= 0 then return difference < 0 end
  end
  return false
end

function heap.isBefore(a, b)
  if a.round ~= b.round then return a.round < b.round end
  if a.number ~= b.number then return a.number < b.number end
  return hasEarlierId(a, b)
end

function heap.push(nodes, node)
  local at = #nodes + 1
  while at > 1 do
    local parent = (at - at % 2) / 2
    if not heap.isBefore(node, nodes[parent]) then break end
    nodes[at], at = nodes[parent], parent
  end
  nodes[at] = node
end

function heap.pop(nodes)
  local size, at = #nodes - 1, 1
  local last = nodes[size + 1]
  nodes[size + 1] = nil
  if size == 0 then return end
  while 2 * at <= size do
    local child = 2 * at
    if child < size and heap.isBefore(nodes[child + 1], nodes[child]) then child = child + 1 end
    if not heap.isBefore(nodes[child], last) then break end
    nodes[at], at = nodes[child], child
  end
  nodes[at] = last
end

return heap
