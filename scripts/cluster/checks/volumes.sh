#!/usr/bin/env bash
# The master, a Sentinel and a replica each lose their volume during a rush, and nothing acknowledged is lost.
source scripts/cluster/lib/sentinel.sh

start_selling
lose_volume "$master"
recovered "the master returns with an empty volume"
lose_volume stockade-sentinel-0
recovered "a Sentinel returns with an empty volume"
lose_volume "$(replicas | sed -n 1p)"
recovered "a replica returns with an empty volume"
finish_selling
