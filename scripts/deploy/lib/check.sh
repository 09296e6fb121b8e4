# shellcheck shell=bash
# What every check starts with. It runs in namespaces of its own, with the folder $WORK to itself.
source scripts/lib/common.sh
source scripts/lib/checks.sh
shopt -s inherit_errexit

[[ $$ -eq 1 ]] || fail "Run this through ./dev check-deploy, which isolates it."
ip link set lo up
# A namespace's first process ignores every signal that it has no handler for.
trap 'exit 1' INT TERM
export HOME=$WORK KUBECONFIG=$WORK/kubeconfig no_proxy='*'
# shellcheck disable=SC2034 # The checks run it.
readonly JAR=$PWD/target/stockade.jar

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
