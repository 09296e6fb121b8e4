#!/usr/bin/env bash
# Measures Stockade beside the baselines, and says which targets it meets.
source bench/build.sh

# The lock clients run in the harness, so it gets the contenders' flag too.
harness -XX:+UseParallelGC bench "$@"
