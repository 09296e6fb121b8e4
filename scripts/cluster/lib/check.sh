# shellcheck shell=bash
# What every check starts with: installing Stockade, and waiting for its pods.
source scripts/lib/common.sh
source scripts/lib/checks.sh
# shellcheck source=scripts/cluster/node/platform.sh
source "scripts/cluster/$PLATFORM/platform.sh"
source scripts/cluster/lib/shop.sh
shopt -s inherit_errexit

# The manual's commands run in $WORK, and find the project's folders there.
ln -s "$PWD"/{k8s,helm} "$WORK"

kube() {
  kubectl --namespace stockade "$@"
}

# delete_pods [--now] NAME... or --selector LABELS: returns when they have gone.
# kubectl's own wait can last for ever when a StatefulSet makes a pod of the same name at once.
delete_pods() {
  local flags=(--wait=false) uids
  if [[ $1 == --now ]]; then
    flags+=("$1")
    shift
  fi
  uids=$(pod_uids "$@")
  kube delete pods "${flags[@]}" "$@"
  await "the pods $* to go" have_gone "$uids"
}

pod_uids() {
  kube get pods "$@" --no-headers --output custom-columns=:metadata.uid
}

have_gone() {
  local present
  present=$(pod_uids) && ! grep --fixed-strings "$1" <<<"$present"
}

# manual TEXT [PAGE]: runs the code block of docs/kubernetes.md, or of that page, that contains the text.
manual() {
  local commands
  commands=$(code_block "${2:-docs/kubernetes.md}" "$1")
  (cd "$WORK" && bash -euo pipefail -c "$commands")
}

# An empty namespace, with the Secrets that the manual makes.
reset_namespace() {
  if kubectl get namespace stockade &>/dev/null; then
    kubectl delete namespace stockade --wait=false
    kube delete deployments,statefulsets --all
    kube delete pods --all --now
    kubectl wait --for delete namespace/stockade --timeout 3m
  fi
  manual STOCKADE_SHOP_KEYS=
  read_keys
}

read_keys() {
  SHOP_KEY=$(secret stockade-keys STOCKADE_SHOP_KEYS)
  ADMIN_KEY=$(secret stockade-keys STOCKADE_ADMIN_KEYS)
}

# secret NAME KEY
secret() {
  kube get secret "$1" --output "go-template={{index .data \"$2\" | base64decode}}"
}

# apply_overlay K8S_FOLDER IMAGE_TAG OVERLAY [COMPONENT...]: the folder is relative to $WORK.
apply_overlay() {
  local folder
  folder=$(mktemp --directory "$WORK/overlay.XXXX")
  cp -r scripts/cluster/data/small-node "$folder"
  jq --null-input --arg k8s "../$1" --arg tag "$2" --arg overlay "$3" --args '{
    resources: ["\($k8s)/overlays/\($overlay)"],
    components: [($ARGS.positional[] | "\($k8s)/components/\(.)"), "small-node"],
    images: [{name: "stockade", newTag: $tag}]
  }' "${@:4}" >"$folder/kustomization.yaml"
  kubectl apply --kustomize "$folder"
}

# use_overlay OVERLAY: installs it with the shop beside it, unless the check before has.
use_overlay() {
  if [[ $(kubectl get namespace stockade --ignore-not-found --output 'jsonpath={.metadata.annotations.installed}') == "$1" ]]; then
    read_keys
  else
    give_cluster "redis:$REDIS_VERSION"
    give_cluster stockade:check
    reset_namespace
    apply_overlay k8s check "$1"
    kubectl annotate namespace stockade "installed=$1"
    start_shop
  fi
  await_pods stockade 2
}

# The names of a Deployment's pods, but for those that are stopping.
pods_of() {
  kube get pods --selector "app.kubernetes.io/name=$1" --output json |
    jq -r '.items[].metadata | select(.deletionTimestamp | not).name'
}

has_pods() {
  kube get deployment "$1" --output json | jq --exit-status --argjson count "$2" '
    .status.observedGeneration == .metadata.generation
    and all(.status | .replicas, .updatedReplicas, .readyReplicas; . == $count)'
}

# await_pods DEPLOYMENT COUNT: until it has just that many, all up to date and ready.
await_pods() {
  PATIENCE_SECONDS=300 await "$2 ready pods of $1" has_pods "$@"
}

# management POD PATH
management() {
  kubectl get --raw "/api/v1/namespaces/stockade/pods/$1:9090/proxy/$2"
}

has_answered_buyers() {
  management "$1" metrics | grep '^stockade_requests_total{.*route="createPurchase".*} [1-9]'
}

# await_buyers_at_every_pod: the Service spreads them.
await_buyers_at_every_pod() {
  local pod
  for pod in $(pods_of stockade); do await "buyers at $pod" has_answered_buyers "$pod"; done
}
