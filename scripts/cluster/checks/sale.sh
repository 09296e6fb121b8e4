#!/usr/bin/env bash
# Two pods sell exactly 100 units to 1,000 buyers, and the image is as the manual describes it.
source scripts/cluster/lib/sentinel.sh

use_overlay sentinel
await_healthy_redis
create_sale 100 '"limitPerBuyer": 1'
crowd 1000
expect "Purchases" "$(acknowledged)" 100
expect "Refusals" "$(grep -c ^409 "$WORK/answers")" 900
expect "Units held and available" "$(admin '' | jq -c '.items[0] | [.held, .available]')" '[100,0]'
expect_nothing_lost
await_buyers_at_every_pod
passed "two pods behind the Service sell 100 units to 1,000 buyers, and refuse the other 900"

expect "A request without a key" "$(status_of "$SALE_URL")" 401
expect "The feed with a shop key" "$(status_of --oauth2-bearer "$SHOP_KEY" "$SALE_URL/events")" 403
[[ $(status_of http://stockade.stockade/metrics) == 40? ]] || fail "The API's port gives metrics to anyone."
for page in openapi.yaml docs console; do
  expect "/$page" "$(status_of --location "http://stockade.stockade/$page")" 200
done
passed "the API asks for the Secret's keys, and the image has the console and the API's description"

pod=$(pods_of stockade | sed -n 1p)
expect "The process's user" "$(kube exec "$pod" -- id -u)" 65532
[[ $(kube exec "$pod" -- touch /app/file 2>&1) == *Read-only* ]] || fail "The pod's root can be written to."
kube exec "$pod" -- grep -q netty_transport_native_epoll /proc/1/maps || fail "Netty's native transport is not loaded."
# The manifests allow 1 GiB.
share=$(management "$pod" metrics | awk '/^jvm_memory_max_bytes.*area="heap"/ { heap += $NF } END { printf "%d", 100 * heap / 2^30 }')
((share >= 50 && share <= 75)) || fail "The heap may grow to $share% of the memory limit."
passed "a pod has a read-only root, the native transport, and a heap of up to $share% of its memory limit"

kube logs "$pod" | grep -v '^NOTE: Picked up' >"$WORK/log"
jq --exit-status --slurp 'length > 0' "$WORK/log" >/dev/null || fail "The log is not JSON."
grep -F -e "$SHOP_KEY" -e "$ADMIN_KEY" -e "$(secret stockade-redis STOCKADE_REDIS_PASSWORD)" "$WORK/log" &&
  fail "A secret is in the log."
passed "its log is JSON, without secrets"
