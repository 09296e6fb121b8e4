#!/usr/bin/env bash
# The overlay with one Redis: the probes during its outage, and its data through a restart and a restore.
source scripts/cluster/lib/check.sh

is_refused() {
  grep ^503 "$WORK/answers"
}

use_overlay single
[[ $(kube exec stockade-redis-0 -- env -u REDISCLI_AUTH redis-cli ping) == NOAUTH* ]] || fail "Redis asks for no password."
create_sale $PLENTY
start_rush

read -r kept replaced < <(pods_of stockade | xargs)
kube scale statefulset stockade-redis --replicas 0
await "the outage to show" is_refused
management "$kept" readyz || fail "A Redis outage fails the readiness probe, which would take out every pod."
delete_pods --now "$replaced"
newcomer=$(pods_of stockade | grep -vx "$kept")
await "$newcomer to be alive" management "$newcomer" livez
management "$newcomer" readyz && fail "$newcomer is ready before Redis has answered."
passed "without Redis, a running pod stays ready, and a new one is alive but not ready"

kube scale statefulset stockade-redis --replicas 1
await_pods stockade 2
await_sales
stop_rush
expect_nothing_lost
passed "Redis returns in a new pod with every purchase"

manual '--rdb /data/backup.rdb'
admin '?force=true' --request DELETE
manual 'scale deployment --all --replicas 0'
manual /data/appendonly.aof
manual 'scale deployment --all --replicas 1'
await_pods stockade 2
start_rush
delete_pods --now stockade-redis-0
await_sales
stop_rush
expect_nothing_lost
passed "a deleted sale is restored from a backup, sells again, and outlives the next restart"
