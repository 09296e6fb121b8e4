#!/usr/bin/env bash
# Kills, freezes and partitions real servers during a rush. TEST_REDIS=redis7|redis8|valkey9 picks the server.
# Arguments go to Maven, such as -Dtest=SentinelFaultsTest.
source scripts/lib/common.sh
source scripts/lib/redis-version.sh

# The tests add a row for each fault.
table=target/faults.md

use_test_redis
rm -f "$table"
status=0
maven --quiet test -Dgroups=faults -DexcludedGroups= "$@" || status=$?

echo
"$(command -v redis-server || command -v valkey-server)" --version
[[ ! -f $table ]] || cat "$table"
exit "$status"
