#!/usr/bin/env bash
# Measures Stockade beside the baselines and the last release.
source bench/build.sh
source scripts/lib/released.sh

build_released
build_bench spring vertx harness
# The lock clients run in the harness, so it gets the contenders' flag too.
harness -XX:+UseParallelGC bench "$@"
