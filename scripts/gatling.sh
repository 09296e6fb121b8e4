#!/usr/bin/env bash
# Runs the Gatling simulations against a URL, or against a service of its own.
source bench/build.sh

usage() {
  cat <<'USAGE'
Usage: ./dev gatling [options] [spike] [checkouts]
  --url URL          a running service; without it, one is started
  --key KEY          its admin key (default: $STOCKADE_KEY)
  --stock N          units on sale (100)
  --buyers N         buyers who come (1000)
  --seconds N        the time within which they come (5)
  --hold-seconds N   how long an abandoned checkout keeps its unit (8)
Each simulation leaves its sale in the service, and a report in bench/gatling/target/reports.
USAGE
}

refuse() {
  echo "$1" >&2
  usage >&2
  exit 2
}

arguments=("$@") url='' properties=() simulations=()
while [[ $# -gt 0 ]]; do
  case $1 in
    spike) simulations+=(OpeningSpike) ;;
    checkouts) simulations+=(Checkouts) ;;
    --url)
      [[ ${2:-} =~ ^https?:// ]] || refuse "--url needs an address such as http://127.0.0.1:8080."
      url=$2 && shift
      ;;
    --key)
      [[ -n ${2:-} ]] || refuse "--key needs a value."
      export STOCKADE_KEY=$2 && shift
      ;;
    --stock | --buyers | --seconds | --hold-seconds)
      [[ ${2:-} =~ ^[1-9][0-9]{0,8}$ ]] || refuse "$1 needs a whole number above zero."
      properties+=("-D${1#--}=$2") && shift
      ;;
    -h | --help) usage && exit ;;
    *) refuse "Unknown argument: $1" ;;
  esac
  shift
done
[[ ${#simulations[@]} -gt 0 ]] || simulations=(OpeningSpike Checkouts)

# Gatling looks up its latest version on the internet, and no setting stops it. A run that needs only
# loopback therefore starts again in a network namespace that has nothing else, where Linux allows one.
isolate() {
  [[ -z ${GATLING_ISOLATED:-} ]] || return 0
  if unshare --net --map-root-user true 2>/dev/null; then
    need ip - iproute2 -
    GATLING_ISOLATED=1 exec unshare --net --map-root-user \
      bash -c 'ip link set lo up && exec bash scripts/gatling.sh "$@"' - ${arguments[@]+"${arguments[@]}"}
  fi
  echo "No network namespace is available, so Gatling may look up its latest version." >&2
}

build_bench gatling
raise_file_limit
if [[ -z $url ]]; then
  need_redis
  need curl curl curl curl
  build_jar
  isolate
  source bench/serve.sh
  start_redis
  start_instance --log-level info
fi

for simulation in "${simulations[@]}"; do
  java --add-opens=java.base/java.lang=ALL-UNNAMED -Durl="$url" ${properties[@]+"${properties[@]}"} \
    -jar bench/gatling/target/bench-gatling.jar \
    --simulation "dev.stockade.bench.gatling.$simulation" --results-folder bench/gatling/target/reports
done
