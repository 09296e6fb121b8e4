std = "lua51"
max_line_length = 120

-- What `./dev lint` assembles from src/main/resources/lua.
files["target/lint/lua"] = {
  read_globals = { "redis", "struct", "KEYS", "ARGV", "REDIS_IS_FULL" },
}
