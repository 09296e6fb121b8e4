#!/usr/bin/env bash
# Starts Sentinel with the newest master that it or another Sentinel knows of. Its file is written
# afresh each time, so that a changed setting, password or Service address takes effect.

# shellcheck source=k8s/overlays/sentinel/peers.sh
source /config/peers.sh

readonly STATE=/data/sentinel.conf

# Follows from the pod's name, so that a Sentinel that lost its volume is not counted as a fourth.
sentinel_id() {
  sha1sum <<<"$1" | cut -c1-40
}

# Prints "EPOCH ADDRESS" for the master in this pod's own file, at the address that it has today.
saved_view() {
  [[ -f $STATE ]] || return 0
  local epoch address pod
  epoch=$(awk '$2 == "config-epoch" { print $4 }' "$STATE")
  address=$(awk '$2 == "monitor" { print $4 }' "$STATE")
  pod=$(awk -v address="$address" '$2 == "address" && $4 == address { print $3 }' "$STATE")
  echo "$epoch ${ADDRESS[$pod]}"
}

# For when no Sentinel remembers anything: the server that is the master now, or else the first.
first_view() {
  local pod master=${REDIS_PODS[0]}
  for pod in "${REDIS_PODS[@]}"; do
    [[ $(ask_redis "${ADDRESS[$pod]}" role) != master* ]] || master=$pod
  done
  echo "0 ${ADDRESS[$master]}"
}

configuration() {
  local epoch=$1 master=$2 pod
  echo "sentinel monitor stockade $master 6379 2"
  echo "sentinel config-epoch stockade $epoch"
  cat /config/sentinel.conf
  echo "requirepass $SENTINEL_PASSWORD"
  echo "sentinel auth-pass stockade $REDIS_PASSWORD"
  echo "sentinel announce-ip ${ADDRESS[$HOSTNAME]}"
  echo "sentinel myid $(sentinel_id "$HOSTNAME")"
  # Keeps it from voting twice in one election.
  [[ ! -f $STATE ]] || grep -E '^sentinel (current|leader)-epoch ' "$STATE" || true

  # Sentinel would learn of the others through the master, which may be the pod that is down.
  for pod in "${REDIS_PODS[@]}"; do
    # For saved_view. Sentinel keeps comments when it rewrites the file.
    echo "# address $pod ${ADDRESS[$pod]}"
    [[ ${ADDRESS[$pod]} == "$master" ]] || echo "sentinel known-replica stockade ${ADDRESS[$pod]} 6379"
  done
  for pod in "${SENTINEL_PODS[@]}"; do
    [[ $pod == "$HOSTNAME" ]] || echo "sentinel known-sentinel stockade ${ADDRESS[$pod]} 26379 $(sentinel_id "$pod")"
  done
}

newest=$({ saved_view && sentinel_views; } | sort -n | tail -1)
read -r epoch master <<<"${newest:-$(first_view)}"
echo "Starting with $master as the master, in epoch $epoch"
configuration "$epoch" "$master" >"$STATE.new"
sync "$STATE.new"
mv "$STATE.new" "$STATE"
exec redis-server "$STATE" --sentinel
