#!/usr/bin/env bash
# Puts the classic lock designs and Stockade through crowds, kills, stalls and a failover.
source bench/build.sh

build_bench spring vertx harness
# The harness only plays the buyers here. Optimising it would take cores from the contenders.
harness -XX:TieredStopAtLevel=1 ladder "$@"
