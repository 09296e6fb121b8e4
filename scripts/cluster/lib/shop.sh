# shellcheck shell=bash
# The shop and its buyers. They call the Service from a pod, and each check has a sale of its own name.

readonly SALE=${WORK##*/}
readonly SALE_URL=http://stockade.stockade/v1/sales/$SALE
# shellcheck disable=SC2034 # A stock that no rush sells out.
readonly PLENTY=1000000

start_shop() {
  give_cluster curlimages/curl:8.11.1
  kubectl apply --filename scripts/cluster/data/shop.yaml
  kubectl wait --namespace shop --for condition=Ready pod/shop --timeout 3m
}

in_shop() {
  kubectl exec --namespace shop shop -- "$@"
}

# status_of CURL_ARGUMENT...
status_of() {
  in_shop curl --silent --max-time 30 --output /dev/null --write-out '%{http_code}' "$@"
}

# admin PATH [CURL_ARGUMENT...]: the path follows the sale's. A 503 is tried again.
admin() {
  in_shop curl --silent --show-error --fail --max-time 30 --retry 10 --retry-connrefused \
    --header "Authorization: Bearer $ADMIN_KEY" "$SALE_URL$1" "${@:2}"
}

# create_sale STOCK [MORE_FIELDS]
create_sale() {
  admin '' --request PUT --output /dev/null \
    --data "{\"items\": [{\"sku\": \"shoe\", \"stock\": $1}], \"holdSeconds\": 3600${2:+, $2}}"
}

# crowd COUNT [MORE_FIELDS]: so many named buyers ask for a shoe, 50 at a time. As a shop should, each has
# an Idempotency-Key and asks again after a 503. The answers go to $WORK/answers.
crowd() {
  local buyer
  for ((buyer = 1; buyer <= $1; buyer++)); do
    ((buyer == 1)) || echo next
    printf '%s\n' "url $SALE_URL/purchases" "oauth2-bearer $SHOP_KEY" "header Idempotency-Key:order-$buyer" \
      "data {\"buyer\":\"buyer-$buyer\",\"items\":[{\"sku\":\"shoe\"}]${2:+,$2}}" \
      'retry 10' 'max-time 30' "output /tmp/$SALE-$buyer.json" 'write-out "%{http_code} %header{location}\n"'
  done | kubectl exec --stdin --namespace shop shop -- \
    curl --no-progress-meter --parallel --parallel-immediate --parallel-max 50 --config - >>"$WORK/answers"
}

# Waves of buyers come, on new connections and without retries, until stop_rush. Their answers go to $WORK/answers.
start_rush() {
  touch "$WORK/answers"
  in_shop touch "/tmp/$SALE"
  # grep passes on whole lines only, so that half an id is never read.
  # shellcheck disable=SC2016 # The pod's shell expands them.
  in_shop sh -c 'while [ -f "$0" ]; do curl "$@"; sleep 0.5; done' "/tmp/$SALE" \
    --silent --no-progress-meter --max-time 30 --parallel --parallel-immediate --output /dev/null \
    --oauth2-bearer "$SHOP_KEY" --data '{"items": [{"sku": "shoe"}]}' \
    --write-out '%{http_code} %header{location}\n' "$SALE_URL/purchases#[1-12]" |
    grep --line-buffered . >>"$WORK/answers" &
  rush=$!
  trap stop_rush EXIT
  await_sales
}

stop_rush() {
  trap - EXIT
  in_shop rm "/tmp/$SALE"
  wait "$rush"
}

acknowledged_ids() {
  sed -n 's|^20[012] .*/||p' "$WORK/answers" | sort --unique
}

acknowledged() {
  acknowledged_ids | wc -l
}

has_acknowledged_over() {
  (($(acknowledged) > $1))
}

# Until the rush has bought more than the wave that may be under way.
await_sales() {
  await "more sales" has_acknowledged_over $(($(acknowledged) + 12))
}

# events_up_to SEQ: the sale's feed, one event a line. During a rush it has no end.
events_up_to() {
  local after=0 page
  while ((after < $1)); do
    page=$(admin "/events?after=$after" | jq --compact-output --exit-status '.events[]')
    echo "$page"
    after=$(tail -n 1 <<<"$page" | jq .seq)
  done
}

# Every purchase that a buyer was told of is stored, and the sale's counts add up.
expect_nothing_lost() {
  acknowledged_ids >"$WORK/acknowledged"
  [[ -s $WORK/acknowledged ]] || fail "No purchase was acknowledged."
  admin /audit >"$WORK/audit"
  expect "The audit" "$(jq .consistent "$WORK/audit")" true
  events_up_to "$(jq .seq "$WORK/audit")" | jq -r '.purchase.id // empty' | sort --unique >"$WORK/stored"
  expect "Acknowledged purchases that are gone" "$(comm -13 "$WORK/stored" "$WORK/acknowledged" | wc -l)" 0
}

# After stop_rush: no buyer saw an error, and each purchase is stored once.
expect_every_buyer_served() {
  expect "Answers other than 201, by status" "$(cut -c 1-3 "$WORK/answers" | sed /201/d | sort | uniq -c | xargs)" ""
  expect_nothing_lost
  expect "Units held" "$(admin '' | jq '.items[0].held')" "$(grep -c ^201 "$WORK/answers")"
}
