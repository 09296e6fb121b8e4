# shellcheck shell=bash disable=SC2154 # load_spec sets the spec_ variables.
# Runs rendered manifests as local processes, as much like pods as it can without an engine. Each
# has its manifest's command, environment, user and volumes, a read-only root, a host name, and a
# new address at every start. A Service is a name in DNS and a fixed address that leads to the last
# pod started for it. Nothing restarts by itself, and resource limits and network policies do not apply.
source scripts/deploy/lib/check.sh

readonly NODE=192.0.2.1 POD_NETWORK=192.0.2 SERVICE_NETWORK=198.51.100
readonly SHOP_KEY=shop-key-of-the-deployment-checks ADMIN_KEY=admin-key-of-the-deployment-checks
readonly REDIS_PASSWORD=redis-password SENTINEL_PASSWORD=sentinel-password
JAVA_DIRECTORY=$(dirname "$(dirname "$(readlink -f "$(command -v java)")")")
declare -A POD_ADDRESS POD_SANDBOX SERVICE_ADDRESS
last_pod_number=1 last_service_number=0
# Added to each pod's environment. A short check gains nothing from optimised code, and starts sooner without.
SHORTCUTS=(STOCKADE_WARM_UP_SECONDS=0 JDK_JAVA_OPTIONS=-XX:TieredStopAtLevel=1)

mount -t tmpfs tmpfs /run
ip address add "$NODE/32" dev lo
echo 1 >/proc/sys/net/ipv4/ip_forward
nft --file - <<'RULES'
table ip services {
  map endpoints { type ipv4_addr : ipv4_addr; }
  chain from_pods { type nat hook prerouting priority -100; dnat to ip daddr map @endpoints; }
}
RULES

# As the kubelet writes it. The manifests use short names, which only the search list completes.
cat >"$WORK/resolv.conf" <<RESOLVER
nameserver $NODE
search stockade.svc.cluster.local svc.cluster.local cluster.local
options ndots:5
RESOLVER
echo 'hosts: files dns' >"$WORK/nsswitch.conf"

# deploy FILE: pods are started from this JSON array of resources, and the usual Secrets.
deploy() {
  cat "$1" >"$WORK/resources.json"
  set_secret stockade-keys "STOCKADE_SHOP_KEYS=$SHOP_KEY" "STOCKADE_ADMIN_KEYS=$ADMIN_KEY"
  set_secret stockade-redis "STOCKADE_REDIS_PASSWORD=$REDIS_PASSWORD" "STOCKADE_SENTINEL_PASSWORD=$SENTINEL_PASSWORD"
  create_services
}

# set_secret NAME KEY=VALUE...
set_secret() {
  jq --arg name "$1" --args '[{
    kind: "Secret", metadata: {name: $name},
    stringData: ($ARGS.positional | map(capture("(?<key>[^=]+)=(?<value>.*)")) | from_entries)
  }] + .' "${@:2}" <"$WORK/resources.json" >"$WORK/resources.new"
  mv "$WORK/resources.new" "$WORK/resources.json"
}

# Gives every Service an address that none has had before.
create_services() {
  local service records=()
  for service in $(jq -r '.[] | select(.kind == "Service").metadata.name' "$WORK/resources.json"); do
    SERVICE_ADDRESS[$service]=$SERVICE_NETWORK.$((++last_service_number))
    records+=("--host-record=$service.stockade.svc.cluster.local,${SERVICE_ADDRESS[$service]}")
  done
  [[ -z ${name_server-} ]] || { kill "$name_server" && wait "$name_server"; } || true
  dnsmasq --no-daemon --conf-file=/dev/null --no-hosts --no-resolv --local=/#/ --local-ttl 30 \
    --listen-address "$NODE" --bind-interfaces "${records[@]}" >"$WORK/dns.log" 2>&1 &
  name_server=$!
  await "the name server" grep -q started "$WORK/dns.log"
}

# Sets the variables that pod.jq wrote when the pod was started.
load_spec() {
  # shellcheck source=/dev/null
  source "$WORK/$1/spec"
}

# The folder that outlives POD.
volume_of() {
  echo "$WORK/$1/claim-data"
}

connect_pod() {
  local pod=$1 link=pod$((++last_pod_number)) address service
  address=$POD_NETWORK.$last_pod_number
  POD_ADDRESS[$pod]=$address
  ip netns add "$pod"
  ip -batch - <<<"link add name $link up type veth peer name eth0 netns $pod
    route add $address dev $link src $NODE"
  ip -netns "$pod" -batch - <<<"link set lo up
    link set eth0 up
    address add $address peer $NODE dev eth0
    route add default via $NODE"

  printf '127.0.0.1 localhost\n%s %s\n' "$address" "$pod" >"$WORK/$pod/hosts"
  for service in "${spec_services[@]}"; do
    nft delete element services endpoints "{ ${SERVICE_ADDRESS[$service]} }" 2>/dev/null || true
    nft add element services endpoints "{ ${SERVICE_ADDRESS[$service]} : $address }"
  done
}

# Prepares the pod's volumes, and sets `mounts` to bwrap's arguments for its file system.
prepare_file_system() {
  local pod=$1 mount path folder index
  mounts=(--proc /proc --dev /dev --dir /tmp --dir /etc)
  # Not all of /etc: a pod should know nothing of this machine's users or name servers.
  for path in /usr /bin /sbin /lib /lib64 /etc/{alternatives,ld.so.cache,ssl,java*}; do
    mounts+=(--ro-bind-try "$path" "$path")
  done
  for path in "$WORK"/{"$pod/hosts",nsswitch.conf,resolv.conf}; do
    mounts+=(--ro-bind "$path" "/etc/${path##*/}")
  done
  if $spec_is_redis; then
    mounts+=(--ro-bind "$REDIS_HOME" /runtime --chdir /data)
  else
    mounts+=(--ro-bind "$JAVA_DIRECTORY" /runtime --chdir /)
    for path in "$IMAGE"/root/*; do mounts+=(--ro-bind "$path" "/${path##*/}"); done
  fi

  rm -rf "$WORK/$pod"/{scratch,files}-*
  for mount in "${spec_mounts[@]}"; do
    folder=$WORK/$pod/${mount% *} path=${mount#* }
    install --directory --owner "${spec_user%:*}" --group "${spec_user#*:}" "$folder"
    if [[ $mount == files-* ]]; then mounts+=(--ro-bind "$folder" "$path"); else mounts+=(--bind "$folder" "$path"); fi
  done
  for index in "${!spec_file_names[@]}"; do
    printf %s "${spec_file_contents[index]}" >"$WORK/$pod/${spec_file_names[index]}"
  done
  mounts+=(--remount-ro /)
}

# Sets `become` to the command that takes on the pod's user and environment.
prepare_identity() {
  become=(setpriv --reuid "${spec_user%:*}" --regid "${spec_user#*:}" --clear-groups --no-new-privs --bounding-set -all
    env --ignore-environment PATH=/runtime/bin:/usr/bin:/bin "${spec_environment[@]}")
}

# start_pod POD [VARIABLE=VALUE...]: POD is its workload's name and a number.
start_pod() {
  local pod=$1 mounts become
  mkdir -p "$WORK/$pod"
  jq --raw-output --arg pod "$pod" --argjson image "$(<"$IMAGE/config.json")" --from-file scripts/deploy/lib/pod.jq \
    "$WORK/resources.json" >"$WORK/$pod/spec"
  load_spec "$pod"
  connect_pod "$pod"
  prepare_file_system "$pod"
  prepare_identity
  nsenter --net="/run/netns/$pod" bwrap "${mounts[@]}" --unshare-pid --as-pid-1 --unshare-uts --hostname "$pod" \
    "${become[@]}" "${SHORTCUTS[@]}" "${@:2}" "${spec_command[@]}" >>"$WORK/$pod.log" 2>&1 </dev/null &
  POD_SANDBOX[$pod]=$!
}

process_of() {
  pgrep --parent "${POD_SANDBOX[$1]}"
}

# in_pod POD COMMAND...: as `kubectl exec` does.
in_pod() {
  local become
  load_spec "$1"
  prepare_identity
  nsenter --target "$(process_of "$1")" --mount --net --pid --uts --root --wd "${become[@]}" "${@:2}"
}

# probe POD startup|readiness|liveness
probe() {
  local -n words=spec_$2
  load_spec "$1"
  [[ ${#words[@]} -gt 0 ]] || fail "$1 has no $2 probe."
  if [[ ${words[0]} == GET ]]; then
    answers "http://${POD_ADDRESS[$1]}${words[1]}"
  else
    in_pod "$1" "${words[@]}"
  fi
}

is_unready() {
  ! probe "$1" readiness
}

await_ready() {
  local pod
  for pod; do await "$pod to be ready" probe "$pod" readiness; done
}

# stop_pod POD TERM|KILL: fails if it outstays its grace period, after which Kubernetes would kill it.
stop_pod() {
  local pod=$1
  kill -s "$2" "$(process_of "$pod")"
  load_spec "$pod"
  timeout "$spec_grace_seconds" tail --pid "${POD_SANDBOX[$pod]}" --sleep-interval 0.1 --follow /dev/null ||
    fail "$pod outstayed its grace period."
  # Takes the address away at once. Open connections to it are left to find out for themselves.
  ip link delete "pod${POD_ADDRESS[$pod]##*.}"
  ip netns delete "$pod"
}

url_of() {
  echo "http://${POD_ADDRESS[$1]}:8080"
}

# back_up POD, restore POD: the commands of "Backup and restore" in docs/operations.md.
back_up() {
  in_pod "$1" bash -c 'redis-cli --rdb /data/backup.rdb >&2 && cat /data/backup.rdb && rm /data/backup.rdb' \
    >"$WORK/backup.rdb" 2>"$WORK/backup.log"
  redis-check-rdb "$WORK/backup.rdb" >>"$WORK/backup.log"
}

restore() {
  in_pod "$1" bash -c 'cat > /data/appendonly.aof && rm -rf /data/appendonlydir' <"$WORK/backup.rdb"
}
