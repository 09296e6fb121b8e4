# shellcheck shell=bash
# Installs what the checks run, and puts it on PATH. Source it after common.sh.
source scripts/lib/postgres.sh

# as_root [VARIABLE=VALUE...] COMMAND...
as_root() {
  if [[ $EUID -eq 0 ]]; then env "$@"; else sudo --preserve-env env "$@"; fi
}

# need_from_debian PROGRAM:PACKAGE...: installs the missing ones together, since each run of apt is slow.
need_from_debian() {
  local pair missing=()
  for pair; do
    command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}")
  done
  [[ ${#missing[@]} -eq 0 ]] || apt_install "${missing[@]}"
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

install_programs() {
  PATH="$PATH:/usr/sbin:/sbin"
  need_from_debian jq:jq curl:curl git:git openssl:openssl ip:iproute2 nft:nftables dnsmasq:dnsmasq-base \
    pgrep:procps bwrap:bubblewrap haproxy:haproxy
}

# Exports POSTGRES_HOME and REDIS_HOME, the folders above their bin.
install_servers() {
  local kubernetes=1.34 redis
  need_prometheus
  need_postgres
  POSTGRES_HOME=$(dirname "$(dirname "$(readlink -f "$(command -v initdb)")")")

  conda_install "kubernetes-$kubernetes" kubernetes-{server,client}=$kubernetes etcd=3 docker-compose
  conda_install helm kubernetes-helm
  redis=$(sed -n 's/^ *image: redis://p' k8s/overlays/sentinel/redis.yaml)
  conda_install "redis-$redis" "redis-server=$redis"
  REDIS_HOME=$TOOLS/redis-$redis
  PATH="$REDIS_HOME/bin:$TOOLS/kubernetes-$kubernetes/bin:$TOOLS/helm/bin:$PATH"
  export POSTGRES_HOME REDIS_HOME
}
