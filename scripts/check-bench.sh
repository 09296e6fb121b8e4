#!/usr/bin/env bash
# Runs the tests of the benchmark's harness. It times nothing.
source scripts/lib/common.sh

need_redis
# The harness depends on the client, whose own tests are part of ./dev test.
maven --quiet --file bench/pom.xml --projects harness --also-make test \
  -Dtest='dev.stockade.bench.**.*Test' -Dsurefire.failIfNoSpecifiedTests=false
