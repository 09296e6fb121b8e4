#!/usr/bin/env bash
# The overlay with one Redis keeps its purchases through a crash, and through a backup and restore.
source scripts/deploy/lib/pods.sh
source scripts/deploy/lib/shop.sh

readonly REDIS=stockade-redis-0

restart_redis() {
  stop_pod $REDIS "$1"
  start_pod $REDIS
  await_ready $REDIS
}

deploy <(render k8s/overlays/single)
start_pod $REDIS
start_pod stockade-0
await_ready $REDIS stockade-0
url=$(url_of stockade-0)
[[ $(redis-cli -h "${POD_ADDRESS[$REDIS]}" ping) == NOAUTH* ]] || fail "Redis asks for no password."

create_sale "$url"
start_rush "$url" 0.1
await "a first sale" sells "$url"
restart_redis KILL
await "a sale after the crash" sells "$url"
stop_rush
expect_nothing_lost "$url"
passed "Redis is killed in a rush, and returns with a new address and every purchase"

back_up $REDIS
admin "$url" 'drop?force=true' --request DELETE
restore $REDIS
restart_redis TERM
await "a sale after the restore" sells "$url"
restart_redis KILL
await "the sale to be read" admin "$url" drop
expect_nothing_lost "$url"
passed "a deleted sale is restored from a backup, and outlives the next crash"
