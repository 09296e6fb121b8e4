# shellcheck shell=bash
# A shop and its buyers, for the sale `drop`. Each function's first argument is the service's URL.

readonly MOST_WAVES=3000 BUYERS_PER_WAVE=48

# admin URL PATH [CURL_ARGUMENT...]
admin() {
  curl --silent --show-error --fail-with-body --max-time 30 --header "Authorization: Bearer $ADMIN_KEY" "$1/v1/sales/$2" "${@:3}"
}

# create_sale URL [HOLD_SECONDS]
create_sale() {
  admin "$1" drop --request PUT --output /dev/null \
    --data "{\"items\": [{\"sku\": \"shoe\", \"stock\": 1000000}], \"holdSeconds\": ${2:-3600}}"
}

export WEBHOOK_URL=http://$NODE:8000/hooks WEBHOOK_SECRET=whsec_c2VjcmV0IG9mIHRoZSBkZXBsb3ltZW50IGNoZWNrcw==

# Accepts whatever is posted to WEBHOOK_URL, and logs it in $WORK/webhooks.log.
start_endpoint() {
  printf '%s\n' 'frontend shop' 'mode http' "bind $NODE:8000" 'log stdout local0' 'option httplog' \
    'http-request return status 200' >"$WORK/endpoint.cfg"
  haproxy -db -f "$WORK/endpoint.cfg" >"$WORK/webhooks.log" 2>&1 &
}

# buy URL BUYERS: prints each answer's status and Location. It never retries.
buy() {
  curl --silent --no-progress-meter --max-time 30 --parallel --parallel-immediate --parallel-max 16 --output /dev/null \
    --header "Authorization: Bearer $SHOP_KEY" --data '{"items": [{"sku": "shoe"}]}' \
    --write-out '%{http_code} %header{location}\n' "$1/v1/sales/drop/purchases#[1-$2]" || true
}

sells() {
  [[ $(buy "$1" 1 | tee -a "$WORK/answers") == 201* ]]
}

# start_rush URL PAUSE_SECONDS: buyers come in waves until stop_rush. Their answers go to $WORK/answers.
start_rush() {
  touch "$WORK/rushing"
  for ((wave = 0; wave < MOST_WAVES; wave++)); do
    [[ -f $WORK/rushing ]] || break
    buy "$1" $BUYERS_PER_WAVE >>"$WORK/answers"
    sleep "$2"
  done &
  rush=$!
}

stop_rush() {
  kill -0 "$rush" || fail "The rush ran out of buyers before the check was over."
  rm "$WORK/rushing"
  wait "$rush"
}

acknowledged_ids() {
  sed -n 's|^201 .*/||p' "$WORK/answers" | sort
}

stored_ids() {
  local after=0 page
  while page=$(admin "$1" "drop/events?after=$after") && [[ $page == *'"seq"'* ]]; do
    jq -r '.events[] | select(.type == "purchase-held").purchase.id' <<<"$page"
    after=$((after + 1000))
  done | sort
}

# Every purchase that a buyer was told of is stored, and the counts add up.
expect_nothing_lost() {
  acknowledged_ids >"$WORK/acknowledged"
  [[ -s $WORK/acknowledged ]] || fail "No purchase was acknowledged."
  expect "Acknowledged purchases that are gone" "$(stored_ids "$1" | comm -13 - "$WORK/acknowledged" | wc -l)" 0
  expect "The audit" "$(admin "$1" drop/audit | jq .consistent)" true
}
