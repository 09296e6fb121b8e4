#!/usr/bin/env bash
# Three instances behind HAProxy are restarted in a rush, and no buyer sees an error or loses a purchase.
source scripts/deploy/lib/pods.sh
source scripts/deploy/lib/shop.sh

readonly PODS=(stockade-{0,1,2}) URL=http://127.0.0.1:8000

haproxy_command() {
  curl --silent --unix-socket "$WORK/haproxy.socket" telnet://haproxy <<<"$1"
}

# server_field POD COLUMN: from HAProxy's statistics.
server_field() {
  haproxy_command "show stat" | awk -F, -v pod="$1" -v name="$2" '
    NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) column = i }
    $2 == pod { print $column }'
}

# takes_buyers POD ANSWERS: it has given more 2xx answers than that.
takes_buyers() {
  (($(server_field "$1" hrsp_2xx) > $2))
}

join_proxy() {
  local before
  before=$(server_field "$1" hrsp_2xx)
  haproxy_command "set server stockade/$1 addr ${POD_ADDRESS[$1]}" >/dev/null
  await "$1 to take buyers" takes_buyers "$1" "$before"
}

deploy <(render k8s/overlays/single)
for pod in stockade-redis-0 "${PODS[@]}"; do start_pod "$pod"; done
await_ready "${PODS[@]}"

{
  cat scripts/deploy/data/haproxy.cfg
  for pod in "${PODS[@]}"; do echo "  server $pod ${POD_ADDRESS[$pod]}:8080"; done
} >"$WORK/haproxy.cfg"
(cd "$WORK" && exec haproxy -db -f haproxy.cfg >haproxy.log 2>&1) &
await "HAProxy" create_sale $URL

start_rush $URL 0.02
for pod in "${PODS[@]}"; do
  await "$pod to take buyers" takes_buyers "$pod" 1
done
for pod in "${PODS[@]}"; do
  stop_pod "$pod" TERM
  start_pod "$pod"
  join_proxy "$pod"
done
stop_rush

expect "Answers other than 201, by status" "$(cut -c1-3 "$WORK/answers" | sed /201/d | sort | uniq -c | xargs)" ""
expect_nothing_lost $URL
purchases=$(wc -l <"$WORK/acknowledged")
expect "Units held" "$(admin $URL drop | jq '.items[0].held')" "$purchases"
passed "$purchases purchases, each answered with 201 and stored once, without a retry"
