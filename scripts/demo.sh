#!/usr/bin/env bash
# Sends 1,000 buyers at 100 pairs of shoes through two instances, and checks the tally and the audit.
source scripts/lib/common.sh

[[ $# -eq 0 ]] || fail "./dev demo takes no arguments. For other crowds see: java -jar target/stockade.jar rush --help"
need_redis
need curl curl curl curl
build_jar
source bench/serve.sh

echo "Starting Redis and two instances" >&2
start_redis
start_instance --demo
first=$url
start_instance

# tee hides the terminal from the JVM, which would then draw no progress bar.
progress=--no-progress
[[ ! -t 2 ]] || progress=--progress
announce java -jar target/stockade.jar rush demo --buyers 1000 --url "$first,$url" "$progress" | tee "$SCRATCH/report"

expect() {
  grep -Eq "$1" "$SCRATCH/report" || fail "The demo failed: $2."
}
expect '^instance +bought +all-held$' "buyers were refused for another reason than the stock"
expect '^all +100 +900$' "exactly 100 buyers should have bought, and 900 been refused"
expect "^[^ ]+:${first##*:} " "the first instance answered nobody"
expect "^[^ ]+:${url##*:} " "the second instance answered nobody"
expect '^Stock 100: 0 available, 100 held, 0 sold' "the sale's counts differ from the tally"
echo "Exactly 100 pairs went to 100 of the 1,000 buyers."
