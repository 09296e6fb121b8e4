-- A sale's own counters. Under each status is the number of purchases that have it. Besides those:
--   held, sold: units, as carts count them
--   turns, joined: how many turns have been given, and how many purchases have ever waited
--   gains: how many calls have raised what is left of an item. While it stands still, what is sold out stays so.
--   draw, drawnAt: the number of the latest draw, and its time (0 while its seed is secret)
--   generation: how often the queue has ended. ended: the purchases of earlier generations that still wait.
local LAYOUT = '>I6I6I6I6I6I6ddI6I6I6I2I6I3I6'
local counts = {}

function counts.decode(bytes)
  local held, confirmed, cancelled, expired, refunded, waiting, unitsHeld, unitsSold, turns, joined, gains, draw,
    drawnAt, generation, ended = struct.unpack(LAYOUT, bytes)
  return { held, confirmed, cancelled, expired, refunded, waiting, held = unitsHeld, sold = unitsSold, turns = turns,
    joined = joined, gains = gains, draw = draw, drawnAt = drawnAt, generation = generation, ended = ended }
end

function counts.encode(c)
  return struct.pack(LAYOUT, c[1], c[2], c[3], c[4], c[5], c[6], c.held, c.sold, c.turns, c.joined, c.gains, c.draw,
    c.drawnAt, c.generation, c.ended)
end

return counts
