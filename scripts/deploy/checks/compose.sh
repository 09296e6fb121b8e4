#!/usr/bin/env bash
# compose.yaml is valid, and its services, run as local processes, sell one stock from two instances.
source scripts/deploy/lib/pods.sh
source scripts/deploy/lib/shop.sh

env -u STOCKADE_SHOP_KEYS -u STOCKADE_ADMIN_KEYS docker-compose config --quiet 2>/dev/null && fail "It would start without keys."
STOCKADE_SHOP_KEYS=$SHOP_KEY STOCKADE_ADMIN_KEYS=$ADMIN_KEY STOCKADE_TO=$WEBHOOK_URL STOCKADE_SECRET=$WEBHOOK_SECRET \
  docker-compose --profile webhooks config --format json >"$WORK/compose.json"
expect "The addresses that ports are published on" "$(jq -c '[.services[].ports[]?.host_ip] | unique' "$WORK/compose.json")" '["127.0.0.1"]'
passed "valid, wants keys, and publishes on loopback only"

deploy <(jq --from-file scripts/deploy/lib/compose-to-resources.jq "$WORK/compose.json")
start_endpoint
for pod in redis-0 stockade-1-0 stockade-2-0 webhooks-0; do start_pod $pod; done
await_ready redis-0 stockade-1-0 stockade-2-0 webhooks-0

create_sale "$(url_of stockade-1-0)"
for pod in stockade-1-0 stockade-2-0; do
  sells "$(url_of $pod)" || fail "$pod does not sell."
done
expect "Units held" "$(admin "$(url_of stockade-2-0)" drop | jq '.items[0].held')" 2
expect "The demo's stock" "$(admin "$(url_of stockade-2-0)" demo | jq '.items[0].stock')" 100
await "a webhook" grep -q 'POST /hooks' "$WORK/webhooks.log"
passed "the health checks pass, both instances sell from one stock, and the shop hears of it"
