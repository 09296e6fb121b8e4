# shellcheck shell=bash
# How the start-up scripts find and question the other pods.
set -euo pipefail
umask 077

# A container's first process ignores every signal that it has no handler for.
trap 'exit 0' TERM

# shellcheck disable=SC2034 # The scripts that source this file read them.
readonly REDIS_PODS=(stockade-redis-{0,1,2}) SENTINEL_PODS=(stockade-sentinel-{0,1,2})

# Says why the script waits, once per reason, and waits a little.
pause() {
  [[ $1 == "${last_reason-}" ]] || echo "Waiting: $1" >&2
  last_reason=$1
  sleep 0.5
}

# The address of each pod's own Service, which stays the same when the pod is replaced.
declare -A ADDRESS
for pod in "${REDIS_PODS[@]}" "${SENTINEL_PODS[@]}"; do
  until entry=$(getent ahosts "$pod-vip"); do pause "$pod-vip is not in DNS"; done
  ADDRESS[$pod]=${entry%% *}
done

# Both print nothing when the server does not answer.
ask_redis() {
  REDISCLI_AUTH=$REDIS_PASSWORD timeout 2 redis-cli -h "$1" "${@:2}" 2>/dev/null | tr -d '\r' || true
}

ask_sentinel() {
  REDISCLI_AUTH=$SENTINEL_PASSWORD timeout 2 redis-cli -h "$1" -p 26379 "${@:2}" 2>/dev/null || true
}

# Prints "EPOCH ADDRESS" for the master that each other Sentinel pod names.
sentinel_views() {
  local pod epoch master
  for pod in "${SENTINEL_PODS[@]}"; do
    [[ $pod != "$HOSTNAME" ]] || continue
    # In mid-failover the first answer has the new epoch but the old address, so that is asked
    # for separately, and second: it must never be older than its epoch.
    epoch=$(ask_sentinel "${ADDRESS[$pod]}" sentinel master stockade | sed -n '/^config-epoch$/ { n; p }')
    [[ -n $epoch ]] || continue
    master=$(ask_sentinel "${ADDRESS[$pod]}" sentinel get-master-addr-by-name stockade | sed -n 1p)
    [[ -z $master ]] || echo "$epoch $master"
  done
}
