#!/usr/bin/env bash
# Outside the checkout, the jar alone sells, and so does `./dev run` in a clone of the last commit.
source scripts/deploy/lib/check.sh

outside=$(mktemp --directory)
trap 'rm -rf "$outside"' EXIT
chown "$CALLER" "$outside"
export HOME=$outside

has_printed_curl() {
  grep -q 'curl ' "$1"
}

has_printed_curl_or_ended() {
  has_printed_curl "$1" || ! kill -0 "$2"
}

# buys_a_pair NAME FOLDER COMMAND...: starts the service there, and runs the curl line that it prints.
buys_a_pair() {
  local log=$WORK/$1.log service
  (cd "$2" && exec_as_caller "${@:3}" >"$log" 2>&1) &
  service=$!
  PATIENCE_SECONDS=400 await "$1 to print a curl line" has_printed_curl_or_ended "$log" $service
  has_printed_curl "$log" || fail "$1 ended with: $(<"$log")"
  expect "The purchase" "$(bash -c "$(grep -o 'curl .*' "$log")" 2>/dev/null | sed -n '/^{/p' | jq -r .status)" held
  expect "Pairs left" "$(curl --silent http://127.0.0.1:8080/v1/sales/demo | jq '.items[0].available')" 99
  kill $service
  wait $service || true
  pgrep --list-full 'redis|valkey' && fail "$1 left its Redis running."
  return 0
}

(exec_as_caller install -D --mode 644 "$JAR" "$outside/jar/stockade.jar")
buys_a_pair jar "$outside/jar" java -jar stockade.jar --demo
passed "the jar alone"

# There is no network here. Maven finds what it needs where the jar's build left it.
(exec_as_caller git clone --quiet "file://$PWD" "$outside/clone")
buys_a_pair clone "$outside/clone" ./dev run
expect "Changes to the clone" "$(exec_as_caller git -C "$outside/clone" status --porcelain)" ""
passed "./dev run in a clone"
