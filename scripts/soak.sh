#!/usr/bin/env bash
# Sells for ten minutes beside every bad neighbour, and fails unless memory stays flat and the audit is consistent.
source bench/build.sh

build_bench harness
harness -XX:+UseParallelGC soak "$@"
