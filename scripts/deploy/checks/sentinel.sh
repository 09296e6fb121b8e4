#!/usr/bin/env bash
# The Sentinel overlay keeps every acknowledged purchase through restarts, lost volumes and a restore.
source scripts/deploy/lib/pods.sh
source scripts/deploy/lib/shop.sh

readonly SERVERS=(stockade-redis-{0,1,2}) SENTINELS=(stockade-sentinel-{0,1,2})

# ask_sentinel POD COMMAND...: each command is one string.
ask_sentinel() {
  printf 'sentinel %s stockade\n' "${@:2}" | REDISCLI_AUTH=$SENTINEL_PASSWORD redis-cli -h "${POD_ADDRESS[$1]}" -p 26379
}

replication_of() {
  REDISCLI_AUTH=$REDIS_PASSWORD redis-cli -h "${POD_ADDRESS[$1]}" info replication
}

# The pod that a Sentinel names as the master.
named_master() {
  local answer pod
  answer=$(ask_sentinel "${1:-${SENTINELS[0]}}" get-master-addr-by-name)
  for pod in "${SERVERS[@]}"; do
    [[ $answer != "${SERVICE_ADDRESS[$pod-vip]}"$'\n'6379 ]] || echo "$pod"
  done
}

master_is_not() {
  [[ $(named_master) != "$1" ]]
}

replicas() {
  printf '%s\n' "${SERVERS[@]}" | grep -vx "$master"
}

# One master that all name, two promotable replicas, and no Sentinel counts a pod twice or as down.
is_whole() {
  local pod
  master=$(named_master)
  [[ -n $master && $(replication_of "$master") == *state=online*state=online* ]] || return
  for pod in $(replicas); do
    [[ $(replication_of "$pod") == *slave_priority:100* ]] || return
  done
  for pod in "${SENTINELS[@]}"; do
    [[ $(named_master "$pod") == "$master" ]] || return
    [[ $(ask_sentinel "$pod" master replicas sentinels | awk 'last == "flags" { printf "%s ", $0 } { last = $0 }') == \
      'master slave slave sentinel sentinel ' ]] || return
  done
}

# recovered WHAT
recovered() {
  await "one master, two replicas and three Sentinels after: $1" is_whole
  await_ready "${SERVERS[@]}" "${SENTINELS[@]}" stockade-0
  await "a sale after: $1" sells "$(url_of stockade-0)"
  expect_nothing_lost "$(url_of stockade-0)"
  passed "$1"
}

# replace POD SIGNAL keep|lose: ends it, and starts it at once with a new address.
replace() {
  stop_pod "$1" "$2"
  [[ $3 == keep ]] || rm -r "$(volume_of "$1")"
  start_pod "$1"
}

start_pods() {
  local pod
  for pod; do start_pod "$pod"; done
}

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

deploy <(render k8s/overlays/sentinel)
start_pods "${SERVERS[@]}" "${SENTINELS[@]}" stockade-0
await_ready stockade-0
await "the first master" is_whole
await "the sale" create_sale "$(url_of stockade-0)"
start_rush "$(url_of stockade-0)" 0.5
recovered "a first start"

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

replace "$master" TERM keep
recovered "the master is restarted, as in a rolling update"

replace "$(replicas | sed -n 1p)" KILL lose
recovered "a replica returns with an empty volume"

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
