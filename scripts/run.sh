#!/usr/bin/env bash
# Builds the service and serves a demo sale from a local Redis.
source scripts/lib/common.sh

need_redis
build_jar
exec java @src/main/jvm.options -jar target/stockade.jar --demo "$@"
