#!/usr/bin/env bash
# The Sentinel overlay keeps every acknowledged purchase when any one pod dies, or loses its volume.
source scripts/deploy/lib/sentinel.sh

start_overlay
curl --silent "http://${POD_ADDRESS[stockade-0]}:9090/metrics" >"$WORK/metrics"
grep -q '^stockade_redis_wait_seconds_count [1-9]' "$WORK/metrics" || fail "No wait for replicas was measured."

old_master=$master
stop_pod "$old_master" KILL
await "a failover" master_is_not "$old_master"
await "a sale without the old master" sells "$(url_of stockade-0)"
start_pod "$old_master"
recovered "the master dies, and returns after the failover"

replace "$master" KILL lose
recovered "the master dies, and returns at once with an empty volume"

replace "${SENTINELS[0]}" KILL lose
recovered "a Sentinel returns with an empty volume"

replace "$(replicas | sed -n 1p)" KILL lose
recovered "a replica returns with an empty volume"

stop_rush
expect_nothing_lost "$(url_of stockade-0)"
passed "$(wc -l <"$WORK/acknowledged") purchases acknowledged, none lost"
