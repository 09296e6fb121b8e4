#!/usr/bin/env bash
# Kills, freezes and partitions real servers during a rush. TEST_REDIS=redis7|redis8|valkey9 picks the server.
# With arguments for Maven, such as -Dtest=SentinelFaultsTest, it leaves out the Java client's faults.
source scripts/lib/common.sh
source scripts/lib/postgres.sh
source scripts/lib/redis-version.sh

# The tests add a row for each fault.
rows=target/faults.md

print_table() {
  [[ -f $rows ]] || return 0
  echo
  "$(command -v redis-server || command -v valkey-server)" --version
  printf '| %-52s | Acknowledged |  Lost |   503 |  504 | Stalled | Recovery | Slowest answer |\n' Fault
  printf '| %-52s | -----------: | ----: | ----: | ---: | ------: | -------: | -------------: |\n' ---
  sort --ignore-case "$rows"
}

use_test_redis
need_postgres
raise_file_limit
rm -f "$rows"
trap print_table EXIT
# Two at a time: with more, a busy machine would look like one more fault.
maven --quiet test -DforkCount=2 -Dgroups=faults -DexcludedGroups=none "$@"
if [[ $# -eq 0 ]]; then
  build_jar
  maven --quiet --file client/pom.xml test -Dgroups=faults -DexcludedGroups=none
fi
