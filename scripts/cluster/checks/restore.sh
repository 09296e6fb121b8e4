#!/usr/bin/env bash
# The manual's backup and restore bring back a deleted sale on the Sentinel overlay.
source scripts/cluster/lib/sentinel.sh

start_selling
stop_rush
manual '--rdb /data/backup.rdb'
admin '?force=true' --request DELETE

manual 'scale deployment --all --replicas 0'
manual 'scale statefulset stockade-sentinel --replicas 0'
manual /data/appendonly.aof
manual 'scale statefulset --all --replicas 3'
manual 'scale deployment --all --replicas 1'
await_pods stockade 2
await_healthy_redis
start_rush
recovered "a deleted sale is restored from a backup, and sells again"
finish_selling
