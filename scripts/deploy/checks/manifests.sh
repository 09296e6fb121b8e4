#!/usr/bin/env bash
# Every overlay, component and the Helm chart passes a real kube-apiserver, and its parts refer to each other.
source scripts/deploy/lib/check.sh

readonly CHART=(stockade helm/stockade --namespace stockade)

start_api_server() {
  openssl genrsa -out "$WORK/accounts.key" 2048 2>/dev/null
  echo 'token,checker,checker,system:masters' >"$WORK/tokens.csv"
  etcd --data-dir "$WORK/etcd" >"$WORK/etcd.log" 2>&1 &
  kube-apiserver --etcd-servers http://127.0.0.1:2379 --cert-dir "$WORK/certificates" \
    --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --endpoint-reconciler-type none \
    --token-auth-file "$WORK/tokens.csv" --service-cluster-ip-range 198.51.100.0/24 --service-account-issuer checker \
    --service-account-key-file "$WORK/accounts.key" --service-account-signing-key-file "$WORK/accounts.key" \
    >"$WORK/api-server.log" 2>&1 &
  await "the API server's certificate" test -s "$WORK/certificates/apiserver.crt"
  {
    kubectl config set-cluster local --server https://127.0.0.1:6443 --certificate-authority "$WORK/certificates/apiserver.crt"
    kubectl config set-credentials checker --token token
    kubectl config set-context local --cluster local --user checker
    kubectl config use-context local
  } >/dev/null
  await "the API server" kubectl get --raw /readyz
}

apply_strictly() {
  kubectl apply --dry-run=server --validate=strict --warnings-as-errors "$@" >>"$WORK/applied"
}

# validate NAME FOLDER
validate() {
  local faults
  apply_strictly --kustomize "$2"
  # Not inside the call of expect, where a jq that broke would pass for one that found nothing.
  faults=$(render "$2" | jq --raw-output --from-file scripts/deploy/lib/wiring.jq)
  expect "Faults in $1" "$faults" ""
}

# Without what only one of the two tools adds: the namespace, the public URL, and its way to restart pods.
comparable() {
  jq --sort-keys 'map(select(.kind != "Namespace") | del(.spec.template.metadata.annotations["checksum/settings"], .data.STOCKADE_PUBLIC_URL))
    | del(.. | select(. == {})) | (.. | strings) |= sub("^(?<name>stockade(-redis)?)-[a-z0-9]{10}$"; .name)
    | sort_by(.kind, .metadata.name)'
}

# chart_matches COMPONENT...: with just those switched on, the chart is the external overlay.
chart_matches() {
  local switches=("${@/%/.enabled=true}")
  switches=("${switches[@]/keys-file/keysFile}")
  helm template "${CHART[@]}" "${switches[@]/#/--set=}" | as_json | comparable >"$WORK/chart.json"
  render "$(with_components external "$@")" | comparable | diff --unified - "$WORK/chart.json" ||
    fail "The chart has drifted from k8s/."
}

start_api_server
kubectl apply --filename k8s/base/namespace.yaml --filename scripts/deploy/data/monitoring-crds.yaml >/dev/null
kubectl wait --for condition=Established crd --all >/dev/null

refusal=$(kubectl create deployment lax --namespace stockade --image lax --dry-run=client --output json |
  apply_strictly --filename - 2>&1) && fail "The namespace let an unrestricted pod through."
[[ $refusal == *'PodSecurity "restricted'* ]] || fail "An unrestricted pod was refused for another reason: $refusal"
passed "the namespace objects to a pod that is not restricted"

mapfile -t components < <(ls k8s/components)
for folder in k8s/overlays/*; do
  overlay=${folder##*/}
  validate "$overlay" "$folder"
  validate "$overlay with every component" "$(with_components "$overlay" "${components[@]}")"
  passed "$overlay, alone and with every component"
done
for component in "${components[@]}"; do
  validate "$component" "$(with_components external "$component")"
done
passed "each component without the others: ${components[*]}"
validate example k8s/example
passed "the example"

chart_matches
chart_matches ingress keys-file public sink webhooks
passed "the chart renders what k8s/ does, alone and with everything"

for mistake in sink.enable=true public.host=https://wait settings.MAX_IN_FLIGHT=1 autoscaling.minReplicas=0 settings.STOCKADE_KEY_PREFIX=a; do
  [[ $(helm template "${CHART[@]}" --set "$mistake" 2>&1) =~ schema|redis.settings\ alone ]] || fail "The chart lets $mistake through."
done
options=(--set={ingress,keysFile,public,sink,webhooks}.enabled=true --set 'redis.tlsSecret=tls,image.pullSecrets={pull},public.className=nginx'
  --set-json settings.STOCKADE_MAX_IN_FLIGHT=1000000)
helm template "${CHART[@]}" "${options[@]}" | apply_strictly --filename -
helm install "${CHART[@]}" "${options[@]}" >>"$WORK/applied"
expect "Its settings" "$(kubectl get configmap stockade --namespace stockade --output \
  jsonpath='{.data.STOCKADE_MAX_IN_FLIGHT} {.data.STOCKADE_PUBLIC_URL}')" "1000000 https://wait.example.com"
passed "the chart installs with every option, and its schema refuses mistakes"
