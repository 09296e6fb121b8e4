#!/usr/bin/env bash
# Sends the same crowd of bots and people at 100 pairs of shoes twice: as a race, and through a queue.
source scripts/lib/common.sh

[[ $# -eq 0 ]] || fail "./dev demo takes no arguments. For other crowds see: java -jar target/stockade.jar rush --help"
need_redis
need curl curl curl curl
build_jar
source bench/serve.sh

echo "Starting Redis and two instances" >&2
start_redis
start_instance --warm-up-seconds 0
first=$url
start_instance --warm-up-seconds 0

# tee hides the terminal from the JVM, which would then draw no progress bar.
progress=--no-progress
[[ ! -t 2 ]] || progress=--progress

expect() {
  grep -Eq "$1" "$SCRATCH/report" || fail "The demo failed: $2."
}

# drop SALE QUEUE: plays the crowd at a new sale, checks the tally, and sets $bots_won.
drop() {
  create_sale "$first" "$1" '{"items":[{"sku":"shoe","stock":100}],"limitPerBuyer":1,"paused":true,"queue":'"$2"'}'
  echo
  announce java -jar target/stockade.jar rush "$1" --buyers 1000 --bots 20 --pay 90 --open \
    --url "$first,$url" "$progress" | tee "$SCRATCH/report"
  expect '^all +100 ' "exactly 100 buyers should have bought"
  expect "^[^ ]+:${first##*:} " "the first instance answered nobody"
  expect "^[^ ]+:${url##*:} " "the second instance answered nobody"
  expect '^Stock 100: 0 available, 0 held, 100 sold' "the sale's counts differ from the tally"
  bots_won=$(awk '$1 == "bots" { print $4 }' "$SCRATCH/report")
}

drop race null
won_in_race=$bots_won
drop queue '{}'
expect '^Sale queue is fair' "the queue was not audited"

echo
echo "Bots were 20% of the crowd. Of 100 pairs they won $won_in_race in a race, and $bots_won with a queue."
