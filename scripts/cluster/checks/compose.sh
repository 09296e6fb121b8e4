#!/usr/bin/env bash
# compose.yaml starts two instances that sell one stock, and webhooks.
source scripts/cluster/lib/check.sh

# Under a name of its own, so that it cannot touch the volume of anybody's real project.
compose() {
  docker-compose --project-name stockade-check --file compose.yaml --file scripts/cluster/data/compose.yaml --profile webhooks "$@"
}

# Podman runs no health checks without systemd, so this runs a service's by hand.
is_healthy() {
  local probe
  mapfile -t probe < <(jq -r --arg service "$1" '.services[$service].healthcheck.test[1:][]' "$WORK/compose.json")
  "$ENGINE" exec "stockade-check-$1-1" "${probe[@]}"
}

# demo PORT PATH [CURL_ARGUMENT...]
demo() {
  curl --silent --show-error --fail-with-body --oauth2-bearer "$STOCKADE_SHOP_KEYS" "http://127.0.0.1:$1/v1/sales/demo$2" "${@:3}"
}

shop_has_heard_of() {
  "$ENGINE" logs stockade-check-shop-1 | grep -F "purchase $1"
}

unset "${!STOCKADE_@}"
compose config --quiet 2>/dev/null && fail "It would start without keys."
export STOCKADE_SHOP_KEYS STOCKADE_ADMIN_KEYS STOCKADE_SECRET STOCKADE_TO=http://shop:8000/hooks
STOCKADE_SHOP_KEYS=$(openssl rand -hex 24) STOCKADE_ADMIN_KEYS=$(openssl rand -hex 24) STOCKADE_SECRET=whsec_$(openssl rand -base64 32)
compose config --format json >"$WORK/compose.json"
expect "The addresses that ports are published on" "$(jq -c '[.services[].ports[]?.host_ip] | unique' "$WORK/compose.json")" '["127.0.0.1"]'
passed "it wants keys, and publishes on loopback only"

for image in $(compose config --images | sort --unique); do give_engine "$image"; done
serve_docker_api
trap 'compose down --volumes --timeout 1' EXIT
# Without --no-deps, Compose would wait for podman to call Redis healthy.
for service in redis shop stockade-1 stockade-2 webhooks; do compose up --detach --no-build --no-deps $service; done
for service in redis stockade-1 stockade-2 webhooks; do await "$service to be healthy" is_healthy $service; done

for port in 8080 8081; do
  purchase=$(demo $port /purchases --data "{\"buyer\": \"at-$port\", \"items\": [{\"sku\": \"$(demo $port '' | jq -r '.items[0].sku')\"}]}" | jq -r .id)
  await "a webhook" shop_has_heard_of "$purchase"
done
expect "Units held and available" "$(demo 8080 '' | jq -c '.items[0] | [.held, .available]')" '[2,98]'
passed "the health checks pass, both instances sell from one stock, and the shop hears of it"
