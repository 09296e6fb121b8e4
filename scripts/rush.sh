#!/usr/bin/env bash
# Sells a rush through batches on two instances, and prints its rate and the audit.
source scripts/lib/common.sh

buyers=${1:-1000000}
[[ $# -le 1 && $buyers =~ ^[1-9][0-9]{0,6}$ ]] || fail "Usage: ./dev rush [BUYERS], with fewer than 10 million buyers"
need_redis
need curl curl curl curl
build_jar
source bench/serve.sh

echo "Starting Redis and two instances, which warm up for a few seconds" >&2
start_redis
start_instance --warm-up-seconds 3
first=$url
start_instance --warm-up-seconds 3

create_sale "$first" rush '{"items":[{"sku":"shoe","stock":'"$buyers"'}],"limitPerBuyer":1}'
announce java -XX:+UseParallelGC -jar target/stockade.jar rush rush --buyers "$buyers" --url "$first,$url"
