#!/usr/bin/env bash
# Lints all JavaScript and tests the console in Chromium; "lint" or "test" runs only that half.
source scripts/lib/common.sh

checks=src/test/console
half=${1:-both}
[[ $half =~ ^(lint|test|both)$ ]] || fail "Usage: ./dev check-console [lint|test]"

need node nodejs nodejs node
need npm nodejs npm node
if [[ ! $checks/node_modules/.package-lock.json -nt $checks/package-lock.json ]]; then
  announce npm ci --prefix "$checks" --ignore-scripts --no-audit --no-fund >&2
fi

if [[ $half != test ]]; then
  announce "$checks/node_modules/.bin/eslint" --config "$checks/eslint.config.js" --max-warnings 0 .
  announce "$checks/node_modules/.bin/prettier" --config "$checks/package.json" --check \
    src/main/resources/console src/main/resources/docs "$checks"
fi

if [[ $half != lint ]]; then
  # CHROMIUM names a browser that is not on PATH, such as an installed Chrome.
  if [[ -z ${CHROMIUM:-} ]]; then
    need chromium - chromium -
    CHROMIUM=$(command -v chromium)
  fi
  export CHROMIUM
  need_redis
  build_jar
  announce node --test-reporter=spec "$checks/all.js"
fi
