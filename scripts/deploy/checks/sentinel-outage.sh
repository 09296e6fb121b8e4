#!/usr/bin/env bash
# The Sentinel overlay keeps every acknowledged purchase when all of its pods stop, and through a restore.
source scripts/deploy/lib/sentinel.sh

# Sentinels first, or they would fail over to a replica that is still running.
kill_redis() {
  local pod
  for pod in "${SENTINELS[@]}" "${SERVERS[@]}"; do stop_pod "$pod" KILL; done
}

has_logged() {
  tail -1 "$WORK/$1.log" | grep -qF "$2"
}

# Whether a Sentinel has tried to fail over since the logs were last emptied, and found no replica fit.
no_replica_was_fit() {
  cat "$WORK"/stockade-sentinel-?.log | grep -c failover-abort-no-good-slave
}

start_overlay

# First, so that the master below is not the one that Sentinels without a memory would name.
replace "$master" TERM keep
recovered "the master is restarted, as in a rolling update"

# The replica that goes first misses purchases, so it must not be the one to take over.
old_master=$master
stale=$(replicas | sed -n 1p)
stop_pod "$stale" KILL
await "a sale with one replica" sells "$(url_of stockade-0)"
for pod in "${SENTINELS[@]}" "${SERVERS[@]}"; do
  [[ $pod == "$stale" ]] || stop_pod "$pod" KILL
done
stop_rush
stop_pod stockade-0 KILL
create_services
truncate --size 0 "$WORK"/stockade-sentinel-?.log
start_pods "${SENTINELS[@]}" "$stale" stockade-0
await "the Sentinels to pass over the stale replica" no_replica_was_fit
for pod in "${SERVERS[@]}"; do
  [[ $pod == "$stale" ]] || start_pod "$pod"
done
recovered "everything dies, the Services get new addresses, and a stale replica is back first"
expect "The master after a cold start" "$master" "$old_master"

kill_redis
rm -r "$(volume_of "$master")"
start_pods "${SENTINELS[@]}" "${SERVERS[@]}"
heir=$(replicas | sed -n 1p)
await "the replica to load" in_pod "$heir" redis-cli -e dbsize
await "the empty master to refuse" has_logged "$master" "has no data"
in_pod "$heir" redis-cli config set replica-priority 100 >/dev/null
recovered "everything dies and the master's volume is lost: it waits until a replica is chosen"

back_up "$(replicas | sed -n 1p)"
kill_redis
for pod in "${SERVERS[@]}" "${SENTINELS[@]}"; do rm -r "$(volume_of "$pod")"; done
start_pod "${SERVERS[0]}"
await "the first server to wait for Sentinels" has_logged "${SERVERS[0]}" "two Sentinels"
restore "${SERVERS[0]}"
replace "${SERVERS[0]}" TERM keep
start_pods "${SERVERS[@]:1}" "${SENTINELS[@]}"
recovered "every volume is lost, and a backup is restored"

passed "$(wc -l <"$WORK/acknowledged") purchases acknowledged, none lost"
