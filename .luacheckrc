std = "lua51"
max_line_length = 120

-- What Redis gives a script, and what redis/Script.java and call/prelude.lua put before it.
files["src/main/resources/lua"] = {
  read_globals = { "redis", "struct", "KEYS", "ARGV", "REDIS_IS_FULL", "now", "nowMicros" },
}
-- Each script gets the prelude's locals, and may need none.
files["src/main/resources/lua/call/prelude.lua"] = { ignore = { "211", "221" } }
