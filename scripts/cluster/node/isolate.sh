#!/usr/bin/env bash
# isolate.sh COMMAND...: runs it, as root, in namespaces and a cgroup subtree of its own, and then removes them.
# Inside there is a bridge for pods and no route out, and none of the machine's settings can be changed.
# The command may use the folder $STATE. Its logs in /var/log are copied to $NODE_LOGS, if that is set.
set -euo pipefail

if [[ $$ -ne 1 ]]; then
  STATE=$(mktemp --directory /tmp/stockade-node.XXXX) groups=()
  export STATE
  # shellcheck disable=SC2317,SC2329 # The trap runs it.
  remove() {
    # The kernel ends every process of a PID namespace with its first, and the mounts and links go with them.
    [[ -z $(jobs -pr) ]] || kill -KILL $!
    for group in "${groups[@]}"; do
      for _ in {1..50}; do find "$group" -depth -type d -delete 2>/dev/null && break; sleep 0.2; done
    done
    [[ -z ${NODE_LOGS-} ]] || find "$STATE/log" -maxdepth 1 -type f -exec install -D --mode 644 --target-directory "$NODE_LOGS" {} +
    rm -rf "$STATE"
  }
  trap remove EXIT
  # Below the caller's own cgroups, so that the caller's limits hold for the node too.
  while IFS=: read -r _ name path; do
    name=${name#name=}
    parent=/sys/fs/cgroup/${name:-unified}$path
    mkdir "$parent/node-$$"
    groups+=("$parent/node-$$")
    # A new cpuset has no processors and no memory.
    [[ $name != cpuset ]] || for file in cpuset.{cpus,mems}; do cat "$parent/$file" >"$parent/node-$$/$file"; done
  done </proc/self/cgroup
  (
    for group in "${groups[@]}"; do echo $BASHPID >"$group/cgroup.procs"; done
    exec unshare --net --mount --pid --cgroup --uts --ipc --kill-child --mount-proc bash "$0" "$@"
  ) <&0 &
  wait $!
  exit
fi

# From here on, this is the first process of the new namespaces.
hostname node
# The mounts below would hide a project or a home that is under /var, so those are held open and put back.
exec {project}<. {home}<"$HOME"
# First, since mount itself keeps notes in /run.
for folder in /run /dev/shm; do mount --no-mtab -t tmpfs tmpfs $folder; done
# This namespace's copy only. Merely covered, the old cgroup mounts stay listed, and Java 17 fails on them.
umount --recursive /sys
# Shows this namespace's links. Read-only, so that nothing changes a parameter of a kernel module.
mount -t sysfs -o ro sysfs /sys
mount -t tmpfs tmpfs /sys/fs/cgroup
# Mounted again, each hierarchy has the node's own subtree as its root.
while IFS=: read -r _ name _; do
  [[ -z $name ]] || mount --mkdir -t cgroup -o "$name" cgroup "/sys/fs/cgroup/${name#name=}"
done </proc/self/cgroup
# Only the tunables of this network namespace can be written.
mount --bind /proc/sys/net /proc/sys/net
mount --rbind /proc/sys /proc/sys
mount -o remount,bind,ro /proc/sys
# The kubelet sets these for the whole kernel, unless it reads the values that it wants.
for pair in vm/{overcommit_memory=1,panic_on_oom=0} kernel/{panic=10,panic_on_oops=1} \
  kernel/keys/{root_maxkeys=1000000,root_maxbytes=25000000}; do
  echo "${pair#*=}" >"$STATE/${pair##*/}"
  mount --bind "$STATE/${pair##*/}" "/proc/sys/${pair%=*}"
done
# Every program keeps its default paths, and writes nothing outside STATE.
mkdir "$STATE"/{lib,log,cache,tmp}
for folder in lib log cache tmp; do mount --bind "$STATE/$folder" "/var/$folder"; done
[[ -d $PWD ]] || mount --no-canonicalize --mkdir --rbind "/proc/$$/fd/$project" "$PWD"
[[ -d $HOME ]] || mount --no-canonicalize --mkdir --rbind "/proc/$$/fd/$home" "$HOME"
export TMPDIR=/var/tmp no_proxy='*' NO_PROXY='*'
# The kubelet's mounts must reach containerd. unshare has already cut them off from the machine's.
mount --make-rshared /

ip link set lo up
ip link add cni0 type bridge
# A bridge without an address of its own changes it as pods come and go.
ip link set cni0 address 02:00:00:00:00:01 up
ip address add 10.244.0.1/24 dev cni0
# A packet needs a route before kube-proxy's rules can rewrite it.
ip route add 10.96.0.0/24 dev cni0
# With the second, a reply from one pod to another passes those rules too.
sysctl -qw net.ipv4.ip_forward=1 net.bridge.bridge-nf-call-iptables=1

# A namespace's first process ignores every signal that it has no handler for.
trap 'exit 1' INT TERM
"$@"
