# shellcheck shell=bash
# PostgreSQL and the shop's webhook endpoint, and whether each has heard of every purchase.
source scripts/cluster/lib/check.sh

# Starts them empty, and makes the Secrets that lead the sink and the webhooks to them.
start_neighbours() {
  local image images
  mapfile -t images < <(sed -n 's/^ *image: //p' scripts/cluster/data/neighbours.yaml)
  for image in "${images[@]}"; do give_cluster "$image"; done
  start_shop
  kubectl delete --namespace shop pod/neighbours configmap/endpoint --ignore-not-found --now
  kubectl create --namespace shop configmap endpoint --from-file scripts/cluster/data/endpoint.cfg
  kubectl apply --filename scripts/cluster/data/neighbours.yaml
  kube create secret generic stockade-postgres --from-literal STOCKADE_POSTGRES=postgresql://stockade@neighbours.shop:5432/postgres
  kube create secret generic stockade-webhooks --from-literal STOCKADE_TO=http://neighbours.shop:8000/hooks \
    --from-literal "STOCKADE_SECRET=whsec_$(openssl rand -base64 32)" --from-literal STOCKADE_FROM_START=true
  kubectl wait --namespace shop --for condition=Ready pod/neighbours --timeout 3m
}

sql() {
  kubectl exec --namespace shop neighbours --container postgres -- psql -h /tmp -U stockade postgres -Atc "$1"
}

# lacks_nothing: standard input has the id of every acknowledged purchase.
lacks_nothing() {
  sort --unique | comm -13 - <(acknowledged_ids) | awk 'END { print NR " are missing."; exit NR > 0 }'
}

sink_has_everything() {
  sql 'SELECT id FROM stockade.purchases' | lacks_nothing
}

# The purchase of each webhook that has arrived.
webhook_ids() {
  kubectl logs --namespace shop neighbours --container endpoint | sed -n 's/^purchase //p'
}

endpoint_has_everything() {
  webhook_ids | lacks_nothing
}

await_followers() {
  await "the sink to copy every purchase" sink_has_everything
  await "a webhook for every purchase" endpoint_has_everything
}
