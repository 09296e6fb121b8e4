#!/usr/bin/env bash
# Every metric that the rules and the dashboard name is served, and every panel shows something.
source scripts/deploy/lib/check.sh

readonly PROMETHEUS=http://127.0.0.1:9089 DASHBOARD=k8s/components/dashboard/stockade.json
readonly SALE=http://127.0.0.1:8080/v1/sales/drop
declare -rA MANAGEMENT_PORT=([stockade]=9090 [stockade-sink]=9091 [stockade-webhooks]=9092)

start_postgres() {
  local as_nobody=(setpriv --reuid 65534 --regid 65534 --clear-groups)
  # Under a /run of this check's own, because that user may have no way into the checkout.
  mount -t tmpfs tmpfs /run
  install --directory --owner 65534 /run/postgres /run/postgres/{programs,data}
  mount --bind "$(home_of initdb)" /run/postgres/programs
  cd /run/postgres || exit
  "${as_nobody[@]}" programs/bin/initdb --no-sync --auth trust --username stockade data
  exec "${as_nobody[@]}" programs/bin/postgres -D data -k /run/postgres -F
}

# start_job JOB ARGUMENT...
start_job() {
  java -XX:TieredStopAtLevel=1 -jar "$JAR" "${@:2}" --redis redis://127.0.0.1:6379 \
    --management-port "${MANAGEMENT_PORT[$1]}" &>"$WORK/$1.log" &
}

# Scrapes as the ServiceMonitor would, but more often.
start_prometheus() {
  local job targets=()
  for job in "${!MANAGEMENT_PORT[@]}"; do targets+=("$job ${MANAGEMENT_PORT[$job]}"); done
  jq --null-input --args '{
    global: {scrape_interval: "1s"},
    scrape_configs: [$ARGS.positional[] / " " | {
      job_name: .[0],
      static_configs: [{targets: ["127.0.0.1:\(.[1])"], labels: {namespace: "stockade", pod: "\(.[0])-0"}}]
    }]
  }' "${targets[@]}" >"$WORK/prometheus.json"
  prometheus --config.file "$WORK/prometheus.json" --storage.tsdb.path "$WORK/tsdb" \
    --web.listen-address "${PROMETHEUS#http://}" >"$WORK/prometheus.log" 2>&1 &
}

# The metrics in the queries on standard input, with the job that each is asked of.
metrics_named() {
  jq --raw-input --slurp --raw-output '
    gsub("\\[[^]]*\\]|\\b(by|without|on|ignoring) \\([^)]*\\)"; "")
    | scan("\\b([a-z_][a-zA-Z0-9_:]*)\\b(?!\\s*\\()(?:\\{(job=~?\"[^\"]*\")?[^}]*\\})?")
    | select(.[0] | IN("and", "or", "unless", "offset", "bool") | not)
    | "\(.[0]){\(.[1] // "")}"' | sort --unique
}

has_result() {
  curl --silent --show-error "$PROMETHEUS/api/v1/query" --data-urlencode "query=$1" | jq --exit-status '.data.result[0] // (debug | false)'
}

redis-server --dir "$WORK" --appendonly yes --appendfsync always >"$WORK/redis.log" &
haproxy -db -f scripts/cluster/data/endpoint.cfg &>"$WORK/endpoint.log" &
start_postgres &>"$WORK/postgres.log" &
start_job stockade --warm-up-seconds 0
start_job stockade-sink sink --postgres postgresql://stockade@127.0.0.1:5432/postgres
start_job stockade-webhooks webhooks --to http://127.0.0.1:8000/hooks --secret "whsec_$(openssl rand -base64 32)"
start_prometheus
for job in "${!MANAGEMENT_PORT[@]}"; do
  await "$job to be ready" curl --silent --fail "http://127.0.0.1:${MANAGEMENT_PORT[$job]}/readyz"
done

# Holds of one second, so that some expire.
curl --silent --show-error --fail --output /dev/null --request PUT $SALE \
  --data '{"items": [{"sku": "shoe", "stock": 1000000}], "holdSeconds": 1}'
while sleep 0.3; do
  curl --silent --parallel --data '{"items": [{"sku": "shoe"}]}' "$SALE/purchases#[1-12]"
done &>/dev/null &

alert_rules | jq -r '.groups[].rules[].expr' >"$WORK/rule-queries"
jq -r '.panels[].targets[].expr | gsub("\\$namespace"; "stockade") | gsub("\\$__rate_interval"; "30s")' $DASHBOARD >"$WORK/panel-queries"
mapfile -t metrics < <(cat "$WORK"/{rule,panel}-queries | metrics_named)
[[ ${metrics[*]} == *stockade_requests_total* ]] || fail "No metric was found in the queries."
for metric in "${metrics[@]}"; do
  await "the metric $metric" has_result "$metric"
done
passed "the service, the sink and the webhooks serve all ${#metrics[@]} metrics that are named"

for port in "${MANAGEMENT_PORT[@]}"; do
  curl --silent "http://127.0.0.1:$port/metrics"
done | awk '$2 == "TYPE" && $3 ~ /^stockade_/ && $3 !~ /_max$/ { print $3 }' | sort --unique >"$WORK/served"
expect "Metrics that are served or in docs/operations.md, but not both" \
  "$(documented Metrics | grep --only-matching 'stockade_\w*' | sort | comm -3 - "$WORK/served" | xargs)" ""
passed "docs/operations.md lists the $(wc -l <"$WORK/served") metrics of Stockade's own, and no other"

# A quantile never exceeds the last bucket, so a rule tested on made-up buckets might never fire.
while read -r bucket; do
  await "the bucket $bucket" has_result "$bucket"
done < <(sed -n 's/.*\b\(stockade_\w*_bucket\){.*\(le="[^"]*"\).*/\1{\2}/p' scripts/deploy/data/alerts.test.yaml)
passed "the rules' tests use real histogram buckets"

while read -r query; do
  await "a result for $query" has_result "$query"
done <"$WORK/panel-queries"
passed "all $(wc -l <"$WORK/panel-queries") of the dashboard's queries have a result in Prometheus"
