#!/usr/bin/env bash
# Checks the image, compose.yaml and k8s/ without a container engine. Name checks to run only those.
source scripts/lib/common.sh
source scripts/deploy/lib/image.sh
source scripts/deploy/lib/tools.sh

export WORK_ROOT="$PWD/target/check-deploy"
export IMAGE="$WORK_ROOT/stockade-image"
export CALLER
CALLER="$EUID:$(id -g)"
# Pods run as other users, who must be able to read the image and the tools.
umask 022

usage() {
  echo "Usage: ./dev check-deploy [CHECK...]"
  for script in scripts/deploy/checks/*.sh; do
    printf '  %-16s %s\n' "$(basename "$script" .sh)" "$(sed -n '2s/^# //p' "$script")"
  done
}

# Four run at a time, and the long ones start first. Three of those mostly wait, for elections and shutdown delays.
every_check() {
  local long=(sentinel-outage sentinel rolling-restart install manifests metrics)
  { printf '%s\n' "${long[@]}" && basename --suffix .sh scripts/deploy/checks/*.sh; } | awk '!seen[$0]++'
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
install_programs
# The image builds while the servers download.
for name in "${checks[@]}"; do
  [[ $name == manifests || $name == alerts ]] || build_image
done &
building=$!
install_servers
wait $building

# xargs fails when a check does, which the count below reports.
printf '%s\n' "${checks[@]}" >"$WORK_ROOT/checks"
as_root PATH="$PATH" xargs --arg-file "$WORK_ROOT/checks" --max-procs 4 --max-args 1 bash scripts/deploy/run-check.sh |
  tee "$WORK_ROOT/report" || true
passed=$(grep -c '^ok ' "$WORK_ROOT/report") || true
echo "deploy: $passed passed, $((${#checks[@]} - passed)) failed"
[[ $passed -eq ${#checks[@]} ]]
