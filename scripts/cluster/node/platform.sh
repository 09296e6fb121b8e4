# shellcheck shell=bash
# The built-in node: a real kubelet with containerd, for a machine without Docker. It can reach no
# registry, so podman builds every image here. ../kind/platform.sh has the same functions.
source scripts/lib/postgres.sh
source scripts/lib/released.sh
source scripts/cluster/node/images.sh

# shellcheck disable=SC2034 # The checks run it.
readonly ENGINE=podman

# Installs Debian's part of the node. If the machine cannot run it, prints why and fails.
prepare_machine() {
  local refusal
  [[ $(uname) == Linux ]] || { echo "needs Linux." && return 1; }
  [[ -d /sys/fs/cgroup/memory ]] || { echo "needs cgroup v1, which this machine does not mount." && return 1; }
  command -v apt-get >/dev/null || { echo "needs Debian's packages." && return 1; }
  as_root true || { echo "needs root or sudo." && return 1; }
  need_from_debian containerd:containerd runc:runc /usr/lib/cni/bridge:containernetworking-plugins podman:podman \
    /usr/lib/cni/dnsname:golang-github-containernetworking-plugin-dnsname catatonit:catatonit iptables:iptables \
    conntrack:conntrack ip:iproute2 sysctl:procps curl:curl haproxy:haproxy ||
    { echo "needs packages that apt could not install." && return 1; }
  refusal=$(as_root bash scripts/cluster/node/isolate.sh bash scripts/cluster/node/probe.sh 2>&1) ||
    { echo "was refused something that it needs: $refusal" && return 1; }
}

# Fetches everything now, since nothing can be fetched from inside the node.
install_platform() {
  PATH="$PATH:/usr/sbin:/sbin"
  need_kubernetes_servers
  ! { is_chosen helm || is_chosen upgrade; } || need_postgres
  # These fill Maven's local repository, which is the only one that builds inside the node can read.
  build_jar
  ! is_chosen upgrade || build_released
  if is_chosen testcontainers; then
    conda_install redis7 redis-server=7.0
    [[ -d target/surefire-reports ]] || maven --quiet test -Dtest='InventoryVerticleTest#aCrowdIsServedInBatchesByALocalRedis' >&2
  fi
}

# with_cluster COMMAND...
with_cluster() {
  mkdir -p "$IMAGE_CACHE"
  trap 'as_root chown --recursive "$CALLER" "$WORK_ROOT" "$IMAGE_CACHE"' EXIT
  as_root HOME="$HOME" NODE_LOGS="$WORK_ROOT/node-logs" bash scripts/cluster/node/isolate.sh bash scripts/cluster/node/start.sh "$@"
}

# give_engine IMAGE: makes it available to containers that run outside Kubernetes.
give_engine() {
  local archive
  archive=$(archive_of "$1")
  podman image exists "$(full_name "$1")" || podman load --quiet --input "$archive"
}

# give_cluster IMAGE: makes it available to pods.
give_cluster() {
  local archive
  [[ -z $(ctr --namespace k8s.io images list --quiet "name==$(full_name "$1")") ]] || return 0
  archive=$(archive_of "$1")
  ctr --namespace k8s.io images import "$archive"
}

# Points Compose and Testcontainers at podman, and keeps Testcontainers from pulling its own images.
serve_docker_api() {
  local socket=/run/podman.sock
  export DOCKER_HOST=unix://$socket TESTCONTAINERS_RYUK_DISABLED=true TESTCONTAINERS_CHECKS_DISABLE=true
  [[ -S $socket ]] || podman system service --time 0 "$DOCKER_HOST" &>/var/log/podman.log &
  await "podman's socket" test -S $socket
  chown "$CALLER" $socket
}
