#!/usr/bin/env bash
# The released image runs a sale with a queue, and the changelog's steps upgrade it with nothing lost.
source scripts/cluster/lib/neighbours.sh

readonly COMPONENTS=(public sink webhooks) PUBLIC=http://stockade-public.stockade

await_every_pod() {
  await_pods stockade 2
  await_pods stockade-sink 1
  await_pods stockade-webhooks 1
}

# The answer that each buyer got last.
joins() {
  in_shop sh -c "cat /tmp/$SALE-*.json" | jq --slurp 'sort_by(.id)'
}

# Each purchase as its waiting page shows it.
pages() {
  jq -r --arg public $PUBLIC '.[] | "url \($public)\(.waitUrl)/status"' "$WORK/joins" |
    kubectl exec --stdin --namespace shop shop -- curl --silent --show-error --fail --retry 10 --config - |
    jq --compact-output '{status, ahead: .place.ahead, lot, expiresAt}'
}

sale() {
  admin '' | jq --compact-output '[(.items[0] | .stock, .available, .held), (.queue | .waiting, .commitment, .seed)]'
}

has_held_everything() {
  [[ $(admin '' | jq '.items[0].available') == 0 ]]
}

# act ACTION PURCHASE_AS_JSON: with the token that the release gave out.
act() {
  admin "/purchases/$(jq -r .id <<<"$2")/$1" --data "$(jq '{token}' <<<"$2")" | jq -r .status
}

# buyers_whose_page JQ_CONDITION
buyers_whose_page() {
  jq --compact-output --slurpfile pages "$WORK/pages" "to_entries[] | select(\$pages[.key] | $1).value" "$WORK/joins"
}

has_status() {
  [[ $(admin "/purchases/$(jq -r .id <<<"$1")" | jq -r .status) == "$2" ]]
}

sink_has_status() {
  [[ $(sql "SELECT status FROM stockade.purchases WHERE id = '$(jq -r .id <<<"$1")'") == "$2" ]]
}

# Once for the join, and once for the turn.
endpoint_has_heard_twice() {
  (($(webhook_ids | grep -cxFe "$(jq -r .id <<<"$1")") >= 2))
}

give_cluster "redis:$REDIS_VERSION"
give_cluster stockade:released
give_cluster stockade:check
reset_namespace
start_neighbours
apply_overlay ../released/k8s released single "${COMPONENTS[@]}"
await_every_pod

create_sale 20 '"limitPerBuyer": 1, "paused": true, "queue": {}'
crowd 100 '"wait":true'
expect "Buyers who joined" "$(acknowledged)" 100
joins >"$WORK/joins"
admin '' --request PATCH --data '{"paused": false}' >/dev/null
await "the first turns" has_held_everything
await_followers
pages >"$WORK/pages"
before=$(sale)
passed "the release draws 100 buyers for 20 units"

manual '--all --replicas 0' CHANGELOG.md
manual '--rdb /data/backup.rdb'
apply_overlay k8s check single "${COMPONENTS[@]}"
manual '--all --replicas 1' CHANGELOG.md
await_every_pod

expect "The sale" "$(sale)" "$before"
pages | diff "$WORK/pages" - || fail "The waiting pages have changed."
in_shop sh -c "rm /tmp/$SALE-*.json"
crowd 100 '"wait":true'
expect "The purchases when every buyer repeats their request" "$(joins | jq -c 'map(.id)')" "$(jq -c 'map(.id)' "$WORK/joins")"
passed "after the changelog's steps, holds, places, waiting pages and idempotency keys are as they were"

{ read -r payer && read -r leaver; } < <(buyers_whose_page '.status == "held"')
next=$(buyers_whose_page '.ahead == 0')
expect "A confirm" "$(act confirm "$payer")" confirmed
expect "A cancel" "$(act cancel "$leaver")" cancelled
await "the next in line to get the unit" has_status "$next" held
await "the sink to copy that turn" sink_has_status "$next" held
await "a webhook for that turn" endpoint_has_heard_twice "$next"
expect_nothing_lost
expect "The deep audit" "$(admin '/audit?deep=true' | jq .consistent)" true
passed "old tokens work, the next in line gets the next unit, and the sink and the webhooks go on"
