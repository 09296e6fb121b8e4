#!/usr/bin/env bash
# Writes each from-chart.yaml in k8s/ from the Helm chart. With a folder, writes them there instead.
source scripts/lib/common.sh
source scripts/lib/checks.sh

readonly TARGET=${1:-k8s}
need_kubernetes_clients

# render FOLDER TEMPLATES [VALUE...]
render() {
  local templates values=("${@:3}")
  read -ra templates <<<"$2"
  mkdir -p "$TARGET/$1"
  {
    echo "# Rendered from helm/stockade by ./dev render-k8s. Change the chart, or patch this in your own kustomization."
    # Kustomize restarts pods in a way of its own: it renames a ConfigMap that has changed.
    helm template stockade helm/stockade --namespace stockade "${templates[@]/#/--show-only=templates/}" "${values[@]/#/--set=}" |
      sed '/^# Source: /d; /checksum\/settings/d; /^$/d'
  } >"$TARGET/$1/from-chart.yaml"
}

render base 'service.yaml network-policies.yaml'
render overlays/external redis-policy.yaml
render components/sink followers.yaml sink.enabled=true
render components/webhooks followers.yaml webhooks.enabled=true
render components/ingress routes.yaml ingress.enabled=true
render components/route routes.yaml ingress.enabled=true ingress.gateway.{name,namespace}=gateway
render components/public-port public-port.yaml public.enabled=true
render components/public routes.yaml public.enabled=true
render components/public-route routes.yaml public.enabled=true public.gateway.{name,namespace}=gateway
