#!/usr/bin/env bash
# Starts Redis in the role that the Sentinels give it. Two rules keep what has been acknowledged:
#  - A master that restarts stays down until a replica has taken over. Replicas copy whatever their
#    master has, so one that came back empty would wipe them.
#  - A replica cannot be promoted until it has caught up once since it started.

# shellcheck source=k8s/overlays/sentinel/peers.sh
source /config/peers.sh

readonly SELF=${ADDRESS[$HOSTNAME]}
readonly FAILOVER_PATIENCE_SECONDS=30

# The master's address, when at least two Sentinels answer and none disagrees.
agreed_master() {
  sentinel_views | awk '{ votes[$2]++ } END { for (address in votes) if (votes[address] == NR && NR >= 2) print address }'
}

ask_other_servers() {
  local pod
  for pod in "${REDIS_PODS[@]}"; do
    [[ $pod == "$HOSTNAME" ]] || ask_redis "${ADDRESS[$pod]}" "$@"
  done
}

another_can_take_over() {
  [[ $(ask_other_servers info replication) =~ role:master|slave_priority:[1-9] ]]
}

others_are_empty() {
  [[ $(ask_other_servers dbsize) == $'0\n0' ]]
}

# The second is a backup put in place for a restore.
has_data() {
  [[ -d /data/appendonlydir || -f /data/appendonly.aof ]]
}

allow_promotion_once_caught_up() {
  until [[ $(ask_redis 127.0.0.1 info replication) =~ master_link_status:up|role:master ]] &&
    [[ $(ask_redis 127.0.0.1 config set replica-priority 100) == OK ]]; do
    sleep 0.2
  done
}

# start [DIRECTIVE...]
start() {
  # A copy, because Sentinel makes Redis rewrite its file.
  printf '%s\n' "$(</config/redis.conf)" "requirepass $REDIS_PASSWORD" "masterauth $REDIS_PASSWORD" \
    "replica-announce-ip $SELF" "$@" >/tmp/redis.conf
  exec redis-server /tmp/redis.conf
}

while true; do
  master=$(agreed_master)
  if [[ -z $master ]]; then
    SECONDS=0
    pause "two Sentinels must answer, and agree on the master"
  elif [[ $master != "$SELF" ]]; then
    echo "Starting as a replica of $master"
    allow_promotion_once_caught_up &
    start "replicaof $master 6379" "replica-priority 0"
  elif another_can_take_over && { ! has_data || ((SECONDS < FAILOVER_PATIENCE_SECONDS)); }; then
    pause "this pod was the master, and a replica must take over"
  elif has_data; then
    echo "Resuming as the master: no replica can take over"
    start
  elif others_are_empty; then
    echo "Starting as the first master"
    start
  else
    pause "this pod is named master but has no data, and the others are down or have some"
  fi
done
