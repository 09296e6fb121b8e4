#!/usr/bin/env bash
# The replayed image starts as the manifests start it, answers their probes, asks for keys and sells.
source scripts/deploy/lib/pods.sh
source scripts/deploy/lib/shop.sh

readonly POD=stockade-0
# This one starts as it would in a cluster, warm-up and all.
SHORTCUTS=()

is_unavailable() {
  [[ $(buy "$url" 1) == 503* ]]
}

deploy <(render k8s/overlays/external)
set_secret stockade-redis "STOCKADE_REDIS=redis://$NODE:6379" STOCKADE_REDIS_PASSWORD=external-password

# MaxRAM stands in for the control group from which the JVM reads a container's limit.
limit=$(jq -r '.[] | select(.kind == "Deployment").spec.template.spec.containers[0].resources.limits.memory' \
  "$WORK/resources.json" | numfmt --from=iec-i)
# The most talkative log is the likeliest to hold a secret.
start_pod $POD "JDK_JAVA_OPTIONS=-XX:MaxRAM=$limit" STOCKADE_LOG_LEVEL=debug
url=$(url_of $POD) management=http://${POD_ADDRESS[$POD]}:9090

await "the start-up probe" probe $POD startup
probe $POD liveness || fail "The liveness probe fails without Redis."
is_unready $POD || fail "The pod is ready before Redis has answered."
redis-server --dir "$WORK" --requirepass external-password --appendonly yes --appendfsync always >"$WORK/redis.log" &
redis=$!
await_ready $POD
passed "alive without Redis, and ready once it answers"

user=$(jq -r .user "$IMAGE/config.json")
[[ $user =~ ^[1-9][0-9]*:[1-9][0-9]*$ ]] || fail "The image's user, $user, must be numbers, and not root's."
expect "The process's user" "$(stat --format %u:%g "/proc/$(process_of $POD)")" "$user"
[[ $(in_pod $POD touch /app/file 2>&1) == *Read-only* ]] || fail "The pod's root can be written to."
grep -q netty_transport_native_epoll "/proc/$(process_of $POD)/maps" || fail "Netty's native transport is not loaded."
passed "runs as $user on a read-only root, with the native transport"

share=$(curl --silent "$management/metrics" |
  awk -v limit="$limit" '/^jvm_memory_max_bytes.*area="heap"/ { heap += $NF } END { printf "%d", 100 * heap / limit }')
((share >= 50 && share <= 75)) || fail "The heap may grow to $share% of the memory limit."
passed "the heap may grow to $share% of the memory limit"

create_sale "$url"
sells "$url" || fail "It does not sell."
expect_nothing_lost "$url"
expect "A request without a key" "$(status_of "$url/v1/sales/drop")" 401
expect "The feed with a shop key" "$(status_of -H "Authorization: Bearer $SHOP_KEY" "$url/v1/sales/drop/events")" 403
answers "$url/metrics" && fail "The public port gives metrics to anyone."
for page in openapi.yaml docs console; do
  expect "/$page" "$(status_of --location "$url/$page")" 200
done
passed "sells with the Secret's keys, and not without"

kill $redis
await "the outage to show" is_unavailable
{ probe $POD readiness && probe $POD liveness; } || fail "A Redis outage fails a probe, which would take out every pod."
passed "a later Redis outage fails no probe"

grep -v '^NOTE: Picked up' "$WORK/$POD.log" | jq --exit-status --slurp 'length > 0' >/dev/null || fail "The log is not JSON."
grep -E "$SHOP_KEY|$ADMIN_KEY|external-password" "$WORK/$POD.log" && fail "A secret is in the log."
passed "logs JSON, without secrets"
