#!/usr/bin/env bash
# Lints all JavaScript and tests the pages in Chromium and Firefox; "lint" or "test" runs only that half.
source scripts/lib/common.sh
source scripts/lib/shop.sh

checks=src/test/console
half=${1:-both}
[[ $half =~ ^(lint|test|both)$ ]] || fail "Usage: ./dev check-console [lint | test|both [chromium|firefox] [FILE...]]"
shift || true
browsers=(chromium firefox)
if [[ ${1:-} =~ ^(chromium|firefox)$ ]]; then
  browsers=("$1")
  shift
fi

# CHROMIUM and FIREFOX name browsers that are not on PATH, such as an installed Chrome.
need_browser() {
  if [[ $1 == chromium && -z ${CHROMIUM:-} ]]; then
    need chromium - chromium -
    CHROMIUM=$(command -v chromium)
  elif [[ $1 == firefox && -z ${FIREFOX:-} ]]; then
    need firefox-esr - firefox-esr -
    FIREFOX=$(command -v firefox-esr)
  fi
  export CHROMIUM FIREFOX
}

# TEST_NAME is a pattern that picks tests by their names.
test_in() {
  TEST_BROWSER=$1 node --test-reporter=spec ${TEST_NAME:+"--test-name-pattern=$TEST_NAME"} "$checks/all.js" "${@:2}" 2>&1 |
    while IFS= read -r line; do echo "$1: $line"; done
}

need node nodejs nodejs node
need npm nodejs npm node
if [[ ! $checks/node_modules/.package-lock.json -nt $checks/package-lock.json ]]; then
  announce npm ci --prefix "$checks" --ignore-scripts --no-audit --no-fund >&2
fi

if [[ $half != test ]]; then
  announce "$checks/node_modules/.bin/eslint" --config "$checks/eslint.config.js" --max-warnings 0 .
  announce "$checks/node_modules/.bin/prettier" --config "$checks/package.json" --check \
    "{.,examples/shop}/src/main/resources/**/*.{js,css,html}" "$checks" "examples/typescript/*.{ts,json}"
fi

if [[ $half != lint ]]; then
  for browser in "${browsers[@]}"; do need_browser "$browser"; done
  need_redis
  build_jar
  build_shop
  # Side by side, since much of a browser test is waiting.
  runs=()
  for browser in "${browsers[@]}"; do
    test_in "$browser" "$@" &
    runs+=($!)
  done
  failed=0
  for run in "${runs[@]}"; do wait "$run" || failed=1; done
  exit "$failed"
fi
