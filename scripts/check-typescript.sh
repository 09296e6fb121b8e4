#!/usr/bin/env bash
# Generates TypeScript types from the running service, then compiles and runs the example checkout.
source scripts/lib/common.sh

example=examples/typescript
need node nodejs nodejs node
need npm nodejs npm node
need curl curl curl curl
need_redis
build_jar
if [[ ! $example/node_modules/.package-lock.json -nt $example/package-lock.json ]]; then
  announce npm ci --prefix "$example" --ignore-scripts --no-audit --no-fund >&2
fi

# shellcheck disable=SC2016 # The backticks are Markdown's.
sed -n '/^```ts$/,/^```$/p' docs/typescript.md | sed '1d;$d' | diff - "$example/checkout.ts" ||
  fail "docs/typescript.md does not show $example/checkout.ts as it is."

source bench/serve.sh
start_redis
start_instance --demo --warm-up-seconds 0

announce "$example/node_modules/.bin/openapi-typescript" "$url/openapi.yaml" --output "$example/target/stockade.ts"
announce "$example/node_modules/.bin/tsc" --project "$example"
STOCKADE_URL=$url announce node "$example/target/out/checkout.js" | tee "$SCRATCH/output"
grep -q 'is confirmed' "$SCRATCH/output" || fail "The TypeScript checkout did not confirm a purchase."
