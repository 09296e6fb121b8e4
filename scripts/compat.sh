#!/usr/bin/env bash
# Checks today's code against what the releases stored, and the last one's client. "service" or "client" runs one half.
source scripts/lib/common.sh
source scripts/lib/postgres.sh
source scripts/lib/redis-version.sh
source scripts/lib/released.sh

half=${1:-both}
[[ $half =~ ^(service|client|both)$ ]] || fail "Usage: ./dev compat [service|client]"

use_test_redis
build_released

if [[ $half != client ]]; then
  need_postgres
  build_first_released
  maven test -Dgroups=compat -DexcludedGroups=none
fi

if [[ $half != service ]]; then
  echo "Today's client must have the released client's public API, but for the constructors of what it returns."
  maven --quiet --file client/pom.xml --activate-profiles compat verify -Dmaven.test.skip=true

  echo "The released client must pass its own tests against today's service."
  build_jar
  tree=target/released-client
  checkout_released "$tree" client
  # Today's test kit knows how to start today's service.
  ln -s "$PWD/testkit" "$PWD/src" "$tree/"
  mkdir "$tree/target" && cp target/stockade.jar "$tree/target/"
  tests='SalesTest,CatalogueTest,QueueTest,StaffTest,FeedTest,RetryTest,LostAnswerTest,LockTest'
  # It expects no actor from --admin-keys, which CHANGELOG.md lists as a change.
  maven --file "$tree/client/pom.xml" test -Dtest="$tests,!StaffTest#findsAPurchaseRefundsItAndLeavesAName"
fi
