#!/usr/bin/env bash
# Every overlay, component and the Helm chart passes a real kube-apiserver, and its parts refer to each other.
source scripts/deploy/lib/check.sh
source scripts/lib/released.sh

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

# chart_matches COMPONENTS [VALUE...]: with those values, the chart is the external overlay with those components.
chart_matches() {
  local components values=("${@:2}")
  read -ra components <<<"$1"
  helm template "${CHART[@]}" "${values[@]/#/--set=}" | as_json | comparable >"$WORK/chart.json"
  render "$(with_components external "${components[@]}")" | comparable | diff --unified - "$WORK/chart.json" ||
    fail "The settings or patches in k8s/ differ from the chart's."
}

start_api_server
kubectl apply --filename k8s/base/namespace.yaml --filename scripts/deploy/data/crds.yaml >/dev/null
kubectl wait --for condition=Established crd --all >/dev/null

refusal=$(kubectl create deployment lax --namespace stockade --image lax --dry-run=client --output json |
  apply_strictly --filename - 2>&1) && fail "The namespace let an unrestricted pod through."
[[ $refusal == *'PodSecurity "restricted'* ]] || fail "An unrestricted pod was refused for another reason: $refusal"
passed "the namespace objects to a pod that is not restricted"

mapfile -t components < <(ls k8s/components)
# Three components open the public port, and only one of them can be used.
mapfile -t together < <(printf '%s\n' "${components[@]}" | grep -vx -e public -e public-port)
for folder in k8s/overlays/*; do
  overlay=${folder##*/}
  validate "$overlay" "$folder"
  validate "$overlay with every component" "$(with_components "$overlay" "${together[@]}")"
  passed "$overlay, alone and with every component"
done
for component in "${components[@]}"; do
  validate "$component" "$(with_components external "$component")"
done
passed "each component without the others: ${components[*]}"
validate example k8s/example
# The manual's is written to stand beside the example.
cp -r k8s "$WORK" && mkdir "$WORK/k8s/mine"
code_block docs/kubernetes.md ../components/public-route >"$WORK/k8s/mine/kustomization.yaml"
validate "the manual's kustomization" "$WORK/k8s/mine"
passed "the example, and the manual's kustomization for a Gateway"

find "$WORK/k8s" -name from-chart.yaml -delete
./dev render-k8s "$WORK/k8s"
diff --recursive --unified --exclude mine k8s "$WORK/k8s" || fail "k8s/ is out of date. Run: ./dev render-k8s"
chart_matches ''
chart_matches 'ingress keys-file public sink webhooks' {ingress,keysFile,public,sink,webhooks}.enabled=true
chart_matches 'route public-route' {ingress,public}.{enabled=true,gateway.{name,namespace}=gateway}
passed "k8s/ is what the chart renders, alone and with everything"

for mistake in sink.enable=true public.host=https://wait public.gateway.listener= settings.MAX_IN_FLIGHT=1 autoscaling.minReplicas=0 settings.STOCKADE_KEY_PREFIX=a; do
  [[ $(helm template "${CHART[@]}" --set "$mistake" 2>&1) =~ schema|redis.settings\ alone ]] || fail "The chart lets $mistake through."
done
options=(--set={ingress,keysFile,public,sink,webhooks}.enabled=true --set 'redis.tlsSecret=tls,image.pullSecrets={pull},public.className=nginx'
  --set-json=settings.{STOCKADE_MAX_IN_FLIGHT=1000000,OTEL_TRACES_SAMPLER_ARG=0.01}
  --set 'networkPolicy.serviceEgress[0].ports[0].port=443')
helm template "${CHART[@]}" "${options[@]}" | apply_strictly --filename -
helm install "${CHART[@]}" "${options[@]}" >>"$WORK/applied"
expect "Its settings" "$(kubectl get configmap stockade --namespace stockade --output \
  jsonpath='{.data.STOCKADE_MAX_IN_FLIGHT} {.data.OTEL_TRACES_SAMPLER_ARG} {.data.STOCKADE_PUBLIC_URL}')" "1000000 0.01 https://wait.example.com"
passed "the chart installs with every option, and its schema refuses mistakes"

helm uninstall stockade --namespace stockade
git config --global safe.directory "$PWD"
checkout_released "$WORK/released" helm
helm install stockade "$WORK/released/helm/stockade" --namespace stockade --set={ingress,public,sink,webhooks}.enabled=true
kubectl --namespace stockade scale deployment --all --replicas 0
# With --reuse-values, the templates get none of the defaults that are newer than the release.
helm upgrade "${CHART[@]}" --reuse-values
passed "it upgrades a stopped installation of the released chart, with that chart's values"
