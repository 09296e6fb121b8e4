#!/usr/bin/env bash
# During a rush, the chart gains the public port, the sink, webhooks and a keys file, and its floor is raised.
source scripts/cluster/lib/neighbours.sh

readonly CHART=(stockade helm/stockade --namespace stockade) PUBLIC=http://stockade-public.stockade

# set_support_key SECRET: as the manual changes the keys file.
set_support_key() {
  echo "ann support $1" >"$WORK/keys.txt"
  manual keys=keys.txt
}

# is_refused_by_every_pod KEY
is_refused_by_every_pod() {
  local pod address
  for pod in $(pods_of stockade); do
    address=$(kube get pod "$pod" --output 'jsonpath={.status.podIP}')
    [[ $(status_of --oauth2-bearer "$1" "http://$address:8080/v1/sales") == 401 ]] || return
  done
}

give_cluster stockade:check
reset_namespace
start_neighbours
kube patch secret stockade-redis --type json --patch \
  "[{\"op\": \"replace\", \"path\": \"/data\", \"value\": {\"STOCKADE_REDIS\": \"$(printf redis://neighbours.shop:6379 | base64)\"}}]"
# Only the requests are lowered, so these pods warm up and compile as real ones do.
helm install "${CHART[@]}" --set image.tag=check --set={,sink.,webhooks.}resources.requests.{cpu=100m,memory=64Mi}
await_pods stockade 2
create_sale $PLENTY
start_rush

old_key=$(openssl rand -hex 24) new_key=$(openssl rand -hex 24)
set_support_key "$old_key"
helm upgrade "${CHART[@]}" --reset-then-reuse-values --set={public,sink,webhooks,keysFile}.enabled=true
await_pods stockade 2
await_pods stockade-sink 1
await_pods stockade-webhooks 1
await_buyers_at_every_pod
expect "The API on the public port" "$(status_of --oauth2-bearer "$ADMIN_KEY" "$PUBLIC/v1/sales/$SALE")" 404
passed "an upgrade adds the public port, the sink and webhooks"

pods_of stockade >"$WORK/old-pods"
expect "A key from the file" "$(status_of --oauth2-bearer "$old_key" "$SALE_URL")" 200
set_support_key "$new_key"
manual autoscaling.minReplicas
await_pods stockade 4
await_buyers_at_every_pod
expect "New pods" "$(pods_of stockade | grep -cvFf "$WORK/old-pods")" 2
passed "raising the floor as the manual says adds two pods, and restarts none"

stop_rush
expect_every_buyer_served
await_followers
passed "$(acknowledged) purchases, each answered with 201, copied to PostgreSQL and posted to the shop"

await "the old key to be refused" is_refused_by_every_pod "$old_key"
expect "The new key" "$(status_of --oauth2-bearer "$new_key" "$SALE_URL")" 200
passed "a changed keys file reaches the running pods"

admin '' --request PATCH --data '{"paused": true, "queue": {}}' >/dev/null
page=$(admin /purchases --data '{"buyer": "ann", "items": [{"sku": "shoe"}], "wait": true}' | jq -r .waitUrl)
[[ $page == https://wait.example.com/* ]] || fail "The waiting page is at $page."
expect "The waiting page" "$(status_of --location "$PUBLIC${page#https://wait.example.com}")" 200
passed "the public Service serves a buyer's waiting page, and not the API"

kube patch hpa stockade --patch '{"spec": {"minReplicas": 3}}'
[[ $(helm upgrade "${CHART[@]}" --reset-then-reuse-values 2>&1) == *conflict* ]] || fail "The manual warns of a conflict that is gone."
helm upgrade "${CHART[@]}" --reset-then-reuse-values --force-conflicts
passed "after kubectl patch, an upgrade needs --force-conflicts, as the manual says"
