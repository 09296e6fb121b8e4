#!/usr/bin/env bash
# Measures Stockade beside the baselines and the last release.
source bench/build.sh
source scripts/lib/node-client.sh
source scripts/lib/released.sh

build_released
# Only node-client needs Node. It runs when it is named, and when no scenario is.
if [[ $* == *node-client* || ${1:--} == -* ]]; then pack_node_client; fi
build_bench spring vertx harness
# The lock clients run in the harness, so it gets the contenders' flag too.
harness -XX:+UseParallelGC bench "$@"
