#!/usr/bin/env bash
# The alert rules pass promtool and their unit tests, and each is tested and documented.
source scripts/deploy/lib/check.sh

alert_rules >"$WORK/rules.json"
cp scripts/deploy/data/alerts.test.yaml "$WORK"
promtool check rules "$WORK/rules.json"
promtool test rules "$WORK/alerts.test.yaml"

mapfile -t alerts < <(jq -r '.groups[].rules[].alert' "$WORK/rules.json")
for alert in "${alerts[@]}"; do
  grep -q "alertname=\"$alert\"" "$WORK/alerts.test.yaml" || fail "No test makes $alert fire."
  [[ $(documented Alerts) == *"\`$alert\`"* ]] || fail "docs/operations.md does not say what to do about $alert."
done
passed "${#alerts[@]} alerts fire when they should, and not in a healthy rush"
