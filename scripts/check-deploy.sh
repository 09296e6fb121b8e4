#!/usr/bin/env bash
# Checks the image, compose.yaml and k8s/ without a container engine. Name checks to run only those.
source scripts/lib/common.sh
source scripts/deploy/lib/image.sh

export WORK_ROOT="$PWD/target/check-deploy"
export IMAGE="$WORK_ROOT/stockade-image"
export POSTGRES_HOME="$TOOLS/postgresql"
export REDIS_HOME CALLER
CALLER="$EUID:$(id -g)"
PATH="$PATH:/usr/sbin:/sbin"
# Pods run as other users, who must be able to read the image and the tools.
umask 022

usage() {
  echo "Usage: ./dev check-deploy [CHECK...]"
  for script in scripts/deploy/checks/*.sh; do
    printf '  %-16s %s\n' "$(basename "$script" .sh)" "$(sed -n '2s/^# //p' "$script")"
  done
}

# as_root [VARIABLE=VALUE...] COMMAND...
as_root() {
  if [[ $EUID -eq 0 ]]; then env "$@"; else sudo --preserve-env env "$@"; fi
}

# pinned PACKAGE VERSION: takes it from conda-forge even if its programs are on PATH.
pinned() {
  conda_install "$1" "$1=$2"
  PATH="$TOOLS/$1/bin:$PATH"
}

# conda-forge has no promtool, and installing Debian's package would start a server, so it is unpacked.
need_prometheus() {
  local folder=$TOOLS/debian-prometheus packages=(prometheus)
  PATH="$PATH:$folder/usr/bin"
  command -v prometheus >/dev/null && command -v promtool >/dev/null && return
  announce as_root apt-get update -qq >&2
  # A package of its own since Debian 13.
  [[ -z $(apt-cache show promtool 2>/dev/null) ]] || packages+=(promtool)
  mkdir -p "$folder"
  (cd "$folder" && announce apt-get download -qq -o APT::Sandbox::User=root "${packages[@]}" >&2)
  find "$folder" -maxdepth 1 -name '*.deb' -exec dpkg --extract {} "$folder" ';' -delete
}

install_tools() {
  local redis_version
  need jq jq jq -
  need curl - curl -
  need git - git -
  need openssl - openssl -
  need ip - iproute2 -
  need nft - nftables -
  need dnsmasq - dnsmasq-base -
  need pgrep - procps -
  need bwrap - bubblewrap -
  need haproxy - haproxy -
  need_prometheus
  need docker-compose docker-compose - -
  pinned etcd 3
  pinned kubernetes-server 1.34
  pinned kubernetes-client 1.34
  conda_install postgresql postgresql
  redis_version=$(sed -n 's/^ *image: redis://p' k8s/overlays/sentinel/redis.yaml)
  conda_install "redis-$redis_version" "redis-server=$redis_version"
  REDIS_HOME="$TOOLS/redis-$redis_version"
  PATH="$REDIS_HOME/bin:$PATH"
}

# Three run at a time, and these two mostly wait, for elections and for shutdown delays.
every_check() {
  printf '%s\n' sentinel rolling-restart
  basename --suffix .sh scripts/deploy/checks/*.sh | grep -vxE 'sentinel|rolling-restart'
}

checks=("$@")
[[ $# -gt 0 ]] || mapfile -t checks < <(every_check)
for name in "${checks[@]}"; do
  [[ -f scripts/deploy/checks/$name.sh ]] && continue
  usage
  [[ $name == --help || $name == -h ]] && exit
  exit 2
done
[[ $(uname) == Linux ]] || fail "These checks create namespaces, which needs Linux."

mkdir -p "$WORK_ROOT"
install_tools
for name in "${checks[@]}"; do
  [[ $name == manifests || $name == alerts ]] || build_image
done

# xargs fails when a check does, which the count below reports.
printf '%s\n' "${checks[@]}" >"$WORK_ROOT/checks"
as_root PATH="$PATH" xargs --arg-file "$WORK_ROOT/checks" --max-procs 3 --max-args 1 bash scripts/deploy/run-check.sh |
  tee "$WORK_ROOT/report" || true
passed=$(grep -c '^ok ' "$WORK_ROOT/report") || true
echo "deploy: $passed passed, $((${#checks[@]} - passed)) failed"
[[ $passed -eq ${#checks[@]} ]]
