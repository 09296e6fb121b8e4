# shellcheck shell=bash
# What every check starts with. It runs in namespaces of its own, with the folder $WORK to itself.
source scripts/lib/common.sh
shopt -s inherit_errexit

[[ $$ -eq 1 ]] || fail "Run this through ./dev check-deploy, which isolates it."
ip link set lo up
# A namespace's first process ignores every signal that it has no handler for.
trap 'exit 1' INT TERM
export HOME=$WORK KUBECONFIG=$WORK/kubeconfig no_proxy='*'

# Reports something that the check has shown.
passed() {
  echo "> $*"
}

# expect WHAT ACTUAL EXPECTED
expect() {
  [[ $2 == "$3" ]] || fail "$1: expected '$3', but got '$2'."
}

# await WHAT COMMAND...: until it succeeds. The limit is generous, for busy machines.
await() {
  local deadline=$((SECONDS + ${PATIENCE_SECONDS:-90}))
  until "${@:2}" >"$WORK/awaited" 2>&1; do
    ((SECONDS < deadline)) || fail "Gave up waiting for $1. $(<"$WORK/awaited")"
    sleep 0.3
  done
}

# status_of CURL_ARGUMENT...
status_of() {
  curl --silent --max-time 10 --output /dev/null --write-out '%{http_code}' "$@" || true
}

answers() {
  [[ $(status_of "$@") == 200 ]]
}

# The resources on standard input, as one JSON array.
as_json() {
  kubectl patch --local --filename - --type merge --patch '{}' --output json | jq --slurp .
}

render() {
  kubectl kustomize "$1" | as_json
}

# with_components OVERLAY [COMPONENT...]: prints the folder of a kustomization that joins them.
with_components() {
  local folder root=../../../../k8s
  folder=$(mktemp --directory "$WORK/$1.XXXX")
  jq --null-input --arg root "$root" --arg overlay "$1" --args '{
    resources: ["\($root)/overlays/\($overlay)"],
    components: [$ARGS.positional[] | "\($root)/components/\(.)"]
  }' "${@:2}" >"$folder/kustomization.yaml"
  echo "$folder"
}

# The alert rules, in the form that Prometheus itself reads.
alert_rules() {
  render "$(with_components external monitoring)" | jq '.[] | select(.kind == "PrometheusRule").spec'
}

# documented HEADING: the first column of the tables in that section of docs/operations.md.
documented() {
  sed -n "/^## $1\$/,/^## / s/^| \(\`[^|]*\) |.*/\1/p" docs/operations.md
}
