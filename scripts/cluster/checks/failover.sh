#!/usr/bin/env bash
# The Redis master's pod is deleted during a rush. A replica takes over, and nothing acknowledged is lost.
source scripts/cluster/lib/sentinel.sh

start_selling
for pod in $(pods_of stockade); do management "$pod" metrics; done |
  grep '^stockade_redis_wait_seconds_count [1-9]' || fail "No purchase has waited for a replica."

old_master=$master
delete_pods --now "$old_master"
recovered "the master's pod is deleted, and sales go on"
[[ $master != "$old_master" ]] || fail "No replica took over from $old_master."
finish_selling
