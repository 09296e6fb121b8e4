#!/usr/bin/env bash
# The service's Testcontainers test runs, and does not skip.
source scripts/cluster/lib/check.sh

give_engine redis:7.0
serve_docker_api
# The node has no route out.
[[ $PLATFORM == kind ]] || offline=--offline
(exec_as_caller mvn --batch-mode ${offline:+"$offline"} test -Dtest=InventoryVerticleTest -Dgroups=container -DexcludedGroups=none) |
  tee "$WORK/maven.log"
grep -q 'Tests run: [1-9], Failures: 0, Errors: 0, Skipped: 0$' "$WORK/maven.log" || fail "The test did not run."
passed "a crowd is served from a Redis container on $ENGINE"
