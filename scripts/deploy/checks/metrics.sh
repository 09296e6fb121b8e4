#!/usr/bin/env bash
# Every metric that the rules and the dashboard name is served, and every panel shows something.
source scripts/deploy/lib/pods.sh
source scripts/deploy/lib/shop.sh

readonly PROMETHEUS=http://127.0.0.1:9091 DASHBOARD=k8s/components/dashboard/stockade.json
readonly PODS=(stockade{,-sink,-webhooks}-0)

start_postgres() {
  local as_nobody=(setpriv --reuid 65534 --regid 65534 --clear-groups)
  # Under /run, which is this check's own, because that user may have no way into the checkout.
  install --directory --owner 65534 /run/postgres /run/postgres/{programs,data}
  mount --bind "$POSTGRES_HOME" /run/postgres/programs
  cd /run/postgres || exit
  "${as_nobody[@]}" programs/bin/initdb --no-sync --auth trust --username stockade data
  echo 'host all all all trust' >data/pg_hba.conf
  exec "${as_nobody[@]}" programs/bin/postgres -D data -h "$NODE" -k /run/postgres -F
}

# Scrapes as the ServiceMonitor would, but more often.
start_prometheus() {
  local pod targets=()
  for pod in "${PODS[@]}"; do targets+=("${pod%-0} ${POD_ADDRESS[$pod]}"); done
  jq --null-input --args '{
    global: {scrape_interval: "1s"},
    scrape_configs: [$ARGS.positional[] / " " | {
      job_name: .[0],
      static_configs: [{targets: ["\(.[1]):9090"], labels: {namespace: "stockade", pod: "\(.[0])-0"}}]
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

copied_everything() {
  [[ $("$POSTGRES_HOME/bin/psql" -h "$NODE" -U stockade postgres -Atc 'select count(*) from stockade.purchases') == "$(acknowledged_ids | wc -l)" ]]
}

deploy <(render "$(with_components single sink webhooks public)")
set_secret stockade-postgres "STOCKADE_POSTGRES=postgresql://stockade@$NODE:5432/postgres"
set_secret stockade-webhooks "STOCKADE_TO=$WEBHOOK_URL" "STOCKADE_SECRET=$WEBHOOK_SECRET"
start_endpoint
start_postgres >"$WORK/postgres.log" 2>&1 &
for pod in stockade-redis-0 "${PODS[@]}"; do start_pod "$pod"; done
start_prometheus
await_ready "${PODS[@]}"
for kind in startup liveness; do
  for pod in "${PODS[@]}"; do probe "$pod" $kind || fail "The $kind probe of $pod fails."; done
done

# Holds of one second, so that some expire.
create_sale "$(url_of stockade-0)" 1
start_rush "$(url_of stockade-0)" 0.2

alert_rules | jq -r '.groups[].rules[].expr' >"$WORK/rule-queries"
jq -r '.panels[].targets[].expr | gsub("\\$namespace"; "stockade") | gsub("\\$__rate_interval"; "30s")' $DASHBOARD >"$WORK/panel-queries"
mapfile -t metrics < <(cat "$WORK"/{rule,panel}-queries | metrics_named)
[[ ${metrics[*]} == *stockade_requests_total* ]] || fail "No metric was found in the queries."
for metric in "${metrics[@]}"; do
  await "the metric $metric" has_result "$metric"
done
passed "the service, the sink and the webhooks serve all ${#metrics[@]} metrics that are named"

for pod in "${PODS[@]}"; do
  curl --silent "http://${POD_ADDRESS[$pod]}:9090/metrics"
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

expect "The API on the public port" "$(status_of "http://${POD_ADDRESS[stockade-0]}:8081/v1/sales/drop")" 404
await "a webhook" grep -q 'POST /hooks' "$WORK/webhooks.log"
passed "started from their components, the public port hides the API, and webhooks arrive"

stop_rush
await "the sink to copy every purchase" copied_everything
stop_pod stockade-sink-0 TERM
passed "the sink, started from its component, answers its probes and copies every purchase"
