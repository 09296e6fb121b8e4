# shellcheck shell=bash
# Runs in a Sentinel's pod. Prints the master's pod if every Sentinel names it, both replicas follow it
# and could be promoted, and no Sentinel counts a pod twice or as down. Otherwise it says what is wrong.
# shellcheck source=k8s/overlays/sentinel/peers.sh
source /config/peers.sh

not_yet() {
  echo "$1" >&2
  exit 1
}

master=
for pod in "${REDIS_PODS[@]}"; do
  case $(ask_redis "${ADDRESS[$pod]}" info replication) in
  *role:master*state=online*state=online*) master=$pod ;;
  *master_link_status:up*slave_priority:100*) ;;
  *) not_yet "$pod is neither a master with two replicas, nor a replica that could be promoted." ;;
  esac
done
[[ -n $master ]] || not_yet "There is no master."

for pod in "${SENTINEL_PODS[@]}"; do
  [[ $(ask_sentinel "${ADDRESS[$pod]}" sentinel get-master-addr-by-name stockade) == "${ADDRESS[$master]}"$'\n'6379 ]] ||
    not_yet "$pod does not name $master as the master."
  flags=$(for list in master replicas sentinels; do ask_sentinel "${ADDRESS[$pod]}" sentinel $list stockade; done |
    awk 'last == "flags" { printf "%s ", $0 } { last = $0 }')
  [[ $flags == 'master slave slave sentinel sentinel ' ]] || not_yet "$pod sees: $flags"
done
echo "$master"
