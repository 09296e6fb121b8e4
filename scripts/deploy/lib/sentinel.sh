# shellcheck shell=bash
# Runs the Sentinel overlay, and tells when it has recovered. $master is the pod that was last seen as master.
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

# Starts every pod, and a rush.
start_overlay() {
  deploy <(render k8s/overlays/sentinel)
  start_pods "${SERVERS[@]}" "${SENTINELS[@]}" stockade-0
  await_ready stockade-0
  await "the first master" is_whole
  await "the sale" create_sale "$(url_of stockade-0)"
  start_rush "$(url_of stockade-0)" 0.5
  recovered "a first start"
}
