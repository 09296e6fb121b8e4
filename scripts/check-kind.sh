#!/usr/bin/env bash
# Builds the image, and sells from it in a kind cluster through a rolling restart. It needs a Docker engine.
source scripts/lib/common.sh

if ! docker info >/dev/null 2>&1; then
  echo "Skipped: kind runs its nodes in a Docker engine, and none answers here."
  exit
fi
need kind kubernetes-kind - kind
need kubectl kubernetes-client - kubernetes-cli
need curl curl curl curl

readonly CLUSTER=stockade-check-$$ KEY=admin-key-of-the-kind-check
mkdir -p target
export KUBECONFIG=$PWD/target/$CLUSTER.kubeconfig

kube() {
  kubectl --namespace stockade "$@"
}

# call PATH [CURL_ARGUMENT...]: through a forwarded port of its own, since a restart ends one.
call() (
  local port
  exec 3< <(exec kubectl --namespace stockade port-forward service/stockade :80)
  trap 'kill $!' EXIT
  read -r _ _ port _ <&3
  curl --silent --show-error --fail-with-body --header "Authorization: Bearer $KEY" \
    "http://127.0.0.1:${port##*:}/v1/sales/drop$1" "${@:2}"
)

announce docker build --tag stockade:1.0.0 .
trap 'kind delete cluster --name "$CLUSTER"; rm -f "$KUBECONFIG"' EXIT
announce kind create cluster --name "$CLUSTER" --wait 3m
announce kind load docker-image stockade:1.0.0 --name "$CLUSTER"

kubectl apply --filename k8s/base/namespace.yaml
kube create secret generic stockade-keys --from-literal "STOCKADE_ADMIN_KEYS=$KEY"
kube create secret generic stockade-redis --from-literal STOCKADE_REDIS_PASSWORD=kindcheck
kubectl apply --kustomize k8s/overlays/single
# The one node may have two cores for everything.
kube set resources deployment/stockade --requests cpu=100m,memory=256Mi
kube set resources statefulset/stockade-redis --requests cpu=100m,memory=256Mi
kube delete pod stockade-redis-0 --ignore-not-found
kube rollout status deployment/stockade --timeout 5m

call '' --request PUT --data '{"items": [{"sku": "shoe", "stock": 2}]}' >/dev/null
call /purchases --data '{"items": [{"sku": "shoe"}]}' >/dev/null
kube rollout restart deployment/stockade
kube rollout status deployment/stockade --timeout 5m

[[ $(call '') == *'"held":1'* ]] || fail "The purchase did not outlive the restart."
[[ $(call /audit) == *'"consistent":true'* ]] || fail "The audit is not consistent."
echo "kind: the image sells in a real cluster, through a rolling restart"
