# shellcheck shell=bash
# Servers for ./dev demo, ./dev rush and ./dev gatling: on free ports of loopback, and gone when the script ends.

# Settings meant for a real service, such as its Redis's password, must not reach these.
unset "${!STOCKADE_@}"
export STOCKADE_KEY="admin-$RANDOM-$RANDOM-$RANDOM-$RANDOM"
SCRATCH=$(mktemp -d)
servers=()

stop_servers() {
  local i
  for ((i = ${#servers[@]} - 1; i >= 0; i--)); do
    kill "${servers[i]}" 2>/dev/null || true
    wait "${servers[i]}" || true
  done
  rm -rf "$SCRATCH"
}
trap stop_servers EXIT

# start_server PATTERN COMMAND...: succeeds once $log shows the pattern, and fails if the server ends first.
start_server() {
  log=$(mktemp "$SCRATCH/log.XXXXXX")
  "${@:2}" >"$log" 2>&1 &
  local pid=$!
  servers+=("$pid")
  until grep -Eq "$1" "$log"; do
    kill -0 "$pid" 2>/dev/null || return 1
    sleep 0.1
  done
}

# Sets $redis. Redis cannot choose a free port itself, so this tries a few.
start_redis() {
  local port program
  program=$(command -v redis-server || command -v valkey-server)
  for port in $((10000 + RANDOM % 20000)) $((10000 + RANDOM % 20000)) $((10000 + RANDOM % 20000)); do
    redis="redis://127.0.0.1:$port"
    start_server 'Ready to accept' "$program" --bind 127.0.0.1 --port "$port" --dir "$SCRATCH" \
      --save '' --appendonly yes && return
  done
  fail "Redis did not start: $(cat "$log")"
}

# start_instance [flags]: starts Stockade on $redis, and sets $url once it is ready.
start_instance() {
  local address='http://127\.0\.0\.1:[0-9]+'
  start_server "$address" java -XX:+UseParallelGC -jar target/stockade.jar \
    --redis "$redis" --allow-volatile-redis --http-port 0 --admin-keys "$STOCKADE_KEY" "$@" ||
    fail "Stockade did not start: $(cat "$log")"
  url=$(grep -Eom1 "$address" "$log")
  curl --fail --silent --output /dev/null --noproxy '*' --retry 90 --retry-delay 1 "$url/readyz" ||
    fail "Stockade did not become ready: $(cat "$log")"
}

# create_sale URL SALE DEFINITION
create_sale() {
  curl --fail --silent --show-error --output /dev/null --noproxy '*' --request PUT "$1/v1/sales/$2" \
    --header "Authorization: Bearer $STOCKADE_KEY" --data "$3"
}
