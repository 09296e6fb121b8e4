#!/usr/bin/env bash
# Packs, lints and tests the Node client, then installs its tarball into the example checkout and runs that.
source scripts/lib/common.sh
source scripts/lib/node-client.sh

example=examples/typescript
need curl curl curl curl
need_redis
build_jar

# shellcheck disable=SC2016 # The backticks are Markdown's.
sed -n '/^```ts$/,/^```$/{p;/^```$/q;}' docs/typescript.md | sed '1d;$d' | diff - "$example/checkout.ts" ||
  fail "The first example in docs/typescript.md is not $example/checkout.ts as it is."

pack_node_client
announce npm run --prefix client-node lint
npm_ci "$example"
# Not saved, because the tarball's checksum changes with every edit of the client.
announce npm install --prefix "$example" --no-save --ignore-scripts --no-audit --no-fund "$NODE_CLIENT"
announce "$example/node_modules/.bin/tsc" --project "$example"

source bench/serve.sh
start_redis
start_instance --demo --warm-up-seconds 0
export STOCKADE_URL=$url

TEST_REDIS_URL=$redis announce npm test --prefix client-node
announce node "$example/target/out/checkout.js" | tee "$SCRATCH/output"
grep -q 'is confirmed' "$SCRATCH/output" || fail "The TypeScript checkout did not confirm a purchase."
