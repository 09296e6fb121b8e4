#!/usr/bin/env bash
# Checks the manifests, the chart, the alerts and the metrics without a cluster. Name checks to run only those.
source scripts/lib/common.sh
source scripts/lib/checks.sh
source scripts/lib/postgres.sh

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

checks=("$@")
[[ $# -gt 0 ]] || mapfile -t checks < <(basename --suffix .sh scripts/deploy/checks/*.sh)
require_checks scripts/deploy/checks "./dev check-deploy [CHECK...]" "${checks[@]}"
[[ $(uname) == Linux ]] || fail "These checks create namespaces, which needs Linux."

need_from_debian jq:jq curl:curl git:git openssl:openssl ip:iproute2 pgrep:procps haproxy:haproxy
need_prometheus
need_postgres
need_kubernetes_clients
need_kubernetes_servers
need_overlays_redis
[[ ! ${checks[*]} =~ install|metrics|settings ]] || build_jar

export WORK_ROOT=$PWD/target/check-deploy
mkdir -p "$WORK_ROOT"
# xargs fails when a check does, which the count below reports.
printf '%s\n' "${checks[@]}" | as_root xargs --max-procs 3 --max-args 1 bash scripts/deploy/run-check.sh |
  tee "$WORK_ROOT/report" || true
passed=$(grep -c '^ok ' "$WORK_ROOT/report") || true
echo "deploy: $passed passed, $((${#checks[@]} - passed)) failed"
[[ $passed -eq ${#checks[@]} ]]
