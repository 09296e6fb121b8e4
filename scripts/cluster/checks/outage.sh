#!/usr/bin/env bash
# Every Redis and Sentinel stops at once, and nothing acknowledged is lost, whichever comes back first.
source scripts/cluster/lib/sentinel.sh

node=$(kubectl get nodes --output 'jsonpath={.items[0].metadata.name}')

# Sentinels first, or they would fail over to a replica that is still running.
stop_redis() {
  delete_pods --now stockade-sentinel-{0,1,2}
  delete_pods --now stockade-redis-{0,1,2}
}

# Starts a pod although the node is cordoned, by doing the scheduler's part.
let_start() {
  kube create --filename - <<<"{apiVersion: v1, kind: Binding, metadata: {name: $1}, target: {kind: Node, name: $node}}"
}

# has_logged TEXT KUBECTL_LOGS_ARGUMENT...
has_logged() {
  kube logs --tail -1 "${@:2}" | grep -F "$1"
}

start_selling
# The master must not be the one that Sentinels without a memory would name.
if [[ $master == stockade-redis-0 ]]; then
  delete_pods "$master"
  await_healthy_redis
fi

# The replica that stops first misses purchases, so it must not be the one to take over.
old_master=$master
stale=$(replicas | sed -n 1p)
kubectl cordon "$node"
delete_pods --now "$stale"
await_sales
stop_redis
kube delete service stockade-{redis,sentinel}-{0,1,2}-vip
apply_overlay k8s check sentinel
delete_pods --now --selector app.kubernetes.io/name=stockade
for pod in stockade-sentinel-{0,1,2} "$stale"; do await "$pod to be scheduled" let_start "$pod"; done
await "the Sentinels to pass over the stale replica" \
  has_logged failover-abort-no-good-slave --selector app.kubernetes.io/name=stockade-sentinel
kubectl uncordon "$node"
recovered "every pod stops, the Services get new addresses, and a stale replica is back first"
expect "The master after a cold start" "$master" "$old_master"

# The manual's example promotes stockade-redis-1, so that one must be a replica.
if [[ $master == stockade-redis-1 ]]; then
  delete_pods "$master"
  await_healthy_redis
fi
# Only a replica that has every purchase may be promoted.
stop_rush
await_healthy_redis
kubectl cordon "$node"
stop_redis
lose_volume "$master"
kubectl uncordon "$node"
await "the empty master to refuse to start" has_logged "has no data" "$master"
await "the replica to load its data" kube exec stockade-redis-1 -- redis-cli -e dbsize
manual replica-priority
await_healthy_redis
start_rush
recovered "every pod stops and the master's volume is lost: it waits until a replica is promoted by hand"
finish_selling
