#!/usr/bin/env bash
# Runs the example shop with a crowd that you can join. With --check it checks the outcome, and ends.
source scripts/lib/common.sh
source scripts/lib/shop.sh

[[ $* =~ ^(--check)?$ ]] || fail "Usage: ./dev shop [--check]"
need_redis
need curl curl curl curl
build_jar
build_shop
source bench/serve.sh

readonly BUYERS=100 PAIRS=60 QUICK=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC)
export SHOP_SALE=drop SHOP_STOCKADE_KEY="shop-$STOCKADE_KEY" SHOP_STOCKADE_URL SHOP_PUBLIC_URL SHOP_JOIN_SECRET SHOP_WEBHOOK_SECRET
SHOP_JOIN_SECRET=$(head -c 33 /dev/urandom | base64)
SHOP_WEBHOOK_SECRET=whsec_$(head -c 24 /dev/urandom | base64)

# admin METHOD [BODY]: a call on the sale.
admin() {
  curl --fail-with-body --silent --show-error --noproxy '*' --request "$1" ${2:+--data "$2"} \
    --header "Authorization: Bearer $STOCKADE_KEY" "$url/v1/sales/$SHOP_SALE"
}

# await WHAT COMMAND...: gives the command a minute to succeed.
await() {
  local deadline=$((SECONDS + 60))
  until "${@:2}"; do
    ((SECONDS < deadline)) || fail "Gave up waiting until $1. The shop said: $(cat "$shop_log")"
    sleep 0.2
  done
}

all_wait() { [[ $(admin GET) =~ \"waiting\":([0-9]+) ]] && ((BASH_REMATCH[1] >= BUYERS)); }
all_shipped() { (($(grep -c '^Shipping' "$shop_log") == PAIRS)); }

echo "Starting Redis, Stockade, the shop and the webhook sender" >&2
start_redis
start_instance --shop-keys "$SHOP_STOCKADE_KEY" --join-secret "$SHOP_JOIN_SECRET" --public-port 0 --warm-up-seconds 0
SHOP_STOCKADE_URL=$url
SHOP_PUBLIC_URL=http://127.0.0.1:$(sed -En 's/.*is also on port ([0-9]+).*/\1/p' "$log")
start_server 'shop is at' java "${QUICK[@]}" -jar "$SHOP_JAR" || fail "The shop did not start: $(cat "$log")"
shop_log=$log
shop=$(grep -Eom1 'http://[0-9.:]+' "$shop_log")
start_server Ready java "${QUICK[@]}" -jar target/stockade.jar webhooks --redis "$redis" --from-start \
  --types purchase-held,purchase-confirmed --to "$shop/webhook" --secret "$SHOP_WEBHOOK_SECRET" ||
  fail "The sender did not start: $(cat "$log")"

admin PUT '{"items": [{"sku": "shoe", "name": "Trail runner", "stock": '$PAIRS'}], "limitPerBuyer": 1, "paused": true,
  "holdSeconds": 300, "queue": {"publicJoin": true, "turnSeconds": 60, "maxHeld": 20, "title": "Spring drop",
  "accent": "#0a66c2", "shopUrl": "'"$shop"'/", "checkoutUrl": "'"$shop"'/checkout"}}' >/dev/null
java "${QUICK[@]}" -cp "$SHOP_JAR" dev.stockade.example.Crowd "$shop" "$SHOP_PUBLIC_URL/join/$SHOP_SALE" "$BUYERS" \
  >"$SCRATCH/tally" &
crowd=$!
servers+=("$crowd")
await "the crowd has joined" all_wait

if [[ $# -eq 0 ]]; then
  opens=$(date -u -d '+30 seconds' +%FT%TZ 2>/dev/null || date -u -v+30S +%FT%TZ)
  admin PATCH '{"paused": false, "opensAt": "'"$opens"'"}' >/dev/null
  echo "$BUYERS buyers wait for $PAIRS pairs. The draw is in 30 seconds: join them at $shop"
  echo "Ctrl-C ends it."
  tail -n 0 -f "$shop_log" &
  servers+=($!)
else
  admin PATCH '{"paused": false}' >/dev/null
fi
wait "$crowd" || fail "The crowd failed."
cat "$SCRATCH/tally"
[[ $# -gt 0 ]] || wait

grep -qx "$PAIRS paid" "$SCRATCH/tally" || fail "Exactly $PAIRS buyers should have paid."
await "each pair is shipped once" all_shipped
grep -q "your turn" "$shop_log" || fail "No webhook told the shop of a turn."
echo "$PAIRS pairs were paid for, and verified webhooks had each shipped once."
