# shellcheck shell=bash
# What check-deploy and check-cluster share. Source it after common.sh.
# A check is a script whose second line is its summary. It has the folder $WORK to itself.

readonly KUBERNETES_VERSION=1.34
# Who ran the command. Some checks run as root, and hand their files back.
export CALLER=${CALLER:-$EUID:$(id -g)}

# as_root [VARIABLE=VALUE...] COMMAND...
as_root() {
  if [[ $EUID -eq 0 ]]; then env "$@"; else sudo --preserve-env env PATH="$PATH" "$@"; fi
}

# exec_as_caller [VARIABLE=VALUE...] COMMAND...: takes the place of this shell, so call it in a subshell.
exec_as_caller() {
  [[ $EUID -eq 0 ]] || exec env "$@"
  exec setpriv --reuid "${CALLER%:*}" --regid "${CALLER#*:}" --init-groups env "$@"
}

# need_from_debian PROGRAM:PACKAGE...: installs the missing ones together, since each run of apt is slow.
need_from_debian() {
  local pair missing=()
  PATH="$PATH:/usr/sbin:/sbin"
  for pair; do
    command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}")
  done
  [[ ${#missing[@]} -eq 0 ]] || apt_install "${missing[@]}"
}

# need_from_conda NAME PACKAGE...: installs them, and puts them first on PATH.
need_from_conda() {
  conda_install "$@"
  PATH="$TOOLS/$1/bin:$PATH"
}

# The folder above the bin that a program really is in.
home_of() {
  dirname "$(dirname "$(readlink -f "$(command -v "$1")")")"
}

need_kubernetes_clients() {
  need_from_conda "kubernetes-client-$KUBERNETES_VERSION" "kubernetes-client=$KUBERNETES_VERSION" kubernetes-helm=4
}

need_kubernetes_servers() {
  need_from_conda "kubernetes-server-$KUBERNETES_VERSION" "kubernetes-server=$KUBERNETES_VERSION" etcd=3 coredns
}

# The version of Redis that the overlays run.
need_overlays_redis() {
  export REDIS_VERSION
  REDIS_VERSION=$(sed -n 's/^ *image: redis://p' k8s/overlays/sentinel/redis.yaml)
  need_from_conda "redis-$REDIS_VERSION" "redis-server=$REDIS_VERSION"
}

# require_checks FOLDER USAGE NAME...: lists the folder's checks and exits, unless each name is one of them.
require_checks() {
  local name script
  for name in "${@:3}"; do
    [[ -f $1/$name.sh ]] && continue
    echo "Usage: $2"
    for script in "$1"/*.sh; do
      printf '  %-16s %s\n' "$(basename "$script" .sh)" "$(sed -n '2s/^# //p' "$script")"
    done
    [[ $name == --help || $name == -h ]] && exit
    exit 2
  done
}

# run_check NAME COMMAND...: runs it in a fresh $WORK. Prints what it showed or, if it fails, all of its output.
run_check() {
  local began=$SECONDS
  export WORK=$WORK_ROOT/$1
  rm -rf "$WORK"
  mkdir "$WORK"
  if "${@:2}" >"$WORK/output" 2>&1 </dev/null; then
    printf 'ok   %s (%d s)\n%s\n' "$1" $((SECONDS - began)) "$(sed -n 's/^> /       /p' "$WORK/output")"
  else
    printf 'FAIL %s (logs in %s)\n%s\n' "$1" "${WORK#"$PWD/"}" "$(sed 's/^/     /' "$WORK/output")"
    return 1
  fi
}

# Reports something that the check has shown.
passed() {
  # On a line of its own, whatever was printed before.
  printf '\n> %s\n' "$*"
}

# expect WHAT ACTUAL EXPECTED
expect() {
  [[ $2 == "$3" ]] || fail "$1: expected '$3', but got '$2'."
}

# await WHAT COMMAND...: until it succeeds. The limit is generous, for busy machines.
await() {
  local deadline=$((SECONDS + ${PATIENCE_SECONDS:-180}))
  until "${@:2}" >"$WORK/awaited" 2>&1; do
    ((SECONDS < deadline)) || fail "Gave up waiting for $1. $(<"$WORK/awaited")"
    sleep 0.5
  done
}

# code_block PAGE TEXT: prints the one code block of that Markdown page that contains the text.
code_block() {
  awk -v text="$2" '
    /^ *```/ { if (inside && index(block, text)) { printf "%s", block; found++ }; inside = !inside; block = ""; next }
    { block = block $0 "\n" }
    END { exit found != 1 }' "$1" || fail "$1 must have exactly one code block with: $2"
}
