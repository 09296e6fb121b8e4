# shellcheck shell=bash
# The Sentinel overlay under a rush. $master is the pod that was last seen as the master.
source scripts/cluster/lib/check.sh

find_master() {
  master=$(kube exec stockade-sentinel-0 -- bash -c "$(<scripts/cluster/lib/healthy-master.sh)")
}

await_healthy_redis() {
  await "one master, two replicas and three Sentinels" find_master
}

replicas() {
  printf '%s\n' stockade-redis-{0,1,2} | grep -vx "$master"
}

start_selling() {
  use_overlay sentinel
  await_healthy_redis
  create_sale $PLENTY
  start_rush
}

# recovered FROM_WHAT: Redis is healthy again, sales go on, and nothing is lost.
recovered() {
  await_healthy_redis
  await_sales
  expect_nothing_lost
  passed "$1"
}

finish_selling() {
  stop_rush
  expect_nothing_lost
  passed "$(acknowledged) purchases acknowledged, none lost"
}

# lose_volume POD: deletes the pod and its volume. Its replacement gets an empty one.
lose_volume() {
  local volume
  volume=$(volume_of "$1")
  kube delete persistentvolumeclaim "data-$1" --wait=false
  delete_pods --now "$1"
  await "a new volume for $1" has_other_volume "$1" "$volume"
}

volume_of() {
  kube get persistentvolumeclaim "data-$1" --output 'jsonpath={.metadata.uid}'
}

has_other_volume() {
  local volume
  volume=$(volume_of "$1") && [[ $volume != "$2" ]]
}
