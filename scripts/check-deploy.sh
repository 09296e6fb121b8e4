#!/usr/bin/env bash
# Checks the image, compose.yaml and k8s/ without a container engine. Name checks to run only those.
source scripts/lib/common.sh
source scripts/deploy/lib/image.sh

export WORK_ROOT="$PWD/target/check-deploy"
export IMAGE="$WORK_ROOT/stockade-image"
export POSTGRES_HOME="$TOOLS/postgresql"
export REDIS_HOME

usage() {
  echo "Usage: ./dev check-deploy [CHECK...]"
  for script in scripts/deploy/checks/*.sh; do
    printf '  %-16s %s\n' "$(basename "$script" .sh)" "$(sed -n '2s/^# //p' "$script")"
  done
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
  announce apt-get update -qq >&2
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

# Each check has a network and a process table of its own. So it can use the manifests' real
# ports, can reach nothing outside, and leaves no process behind.
run_check() {
  local name=$1 work="$WORK_ROOT/$1" started=$SECONDS
  rm -rf "$work"
  mkdir -p "$work"
  if WORK=$work timeout --foreground --signal KILL 900 unshare --net --pid --mount-proc --kill-child \
    bash "scripts/deploy/checks/$name.sh" >"$work/output" 2>&1; then
    touch "$work/passed"
    printf 'ok   %s (%d s)\n%s\n' "$name" $((SECONDS - started)) "$(sed -n 's/^> /       /p' "$work/output")"
  else
    printf 'FAIL %s (logs in %s)\n%s\n' "$name" "${work#"$PWD/"}" "$(sed 's/^/     /' "$work/output")"
  fi
}

checks=("$@")
[[ $# -gt 0 ]] || mapfile -t checks < <(basename --suffix .sh scripts/deploy/checks/*.sh)
for name in "${checks[@]}"; do
  [[ -f scripts/deploy/checks/$name.sh ]] && continue
  usage
  [[ $name == --help || $name == -h ]] && exit
  exit 2
done
[[ $(uname) == Linux && $EUID -eq 0 ]] || fail "These checks create namespaces, which needs Linux and root."

install_tools
for name in "${checks[@]}"; do
  [[ $name == manifests || $name == alerts ]] || build_image
done

for name in "${checks[@]}"; do
  # It mostly waits for elections, so the others run meanwhile.
  [[ $name != sentinel ]] || run_check "$name" &
done
for name in "${checks[@]}"; do
  [[ $name == sentinel ]] || run_check "$name"
done
wait

failed=0
for name in "${checks[@]}"; do
  [[ -f $WORK_ROOT/$name/passed ]] || failed=$((failed + 1))
done
echo "deploy: $((${#checks[@]} - failed)) passed, $failed failed"
[[ $failed -eq 0 ]]
