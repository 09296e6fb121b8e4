-- The bytes of a new record (lib/format/record) before and after its order in the queue, up to the part that Java
-- packs. `generation` is that of the queue, for a purchase that waits.
return function(p, generation)
  local before = struct.pack('>BI6I6I6I2c0B', p.status, now, p.heldAt, p.ends, #p.carts, p.carts,
    generation and 11 or 0)
  return before .. (generation or ''), struct.pack('>I2c0I2I6', #p.extra, p.extra, 0, now)
end
