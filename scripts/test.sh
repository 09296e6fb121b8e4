#!/usr/bin/env bash
# Tests the service and the Java client against real servers. With arguments, such as -Dtest=RushTest, only the service.
source scripts/lib/common.sh
source scripts/lib/postgres.sh
source scripts/lib/redis-version.sh

use_test_redis
need_postgres
# Debian puts pgbouncer where only root looks.
PATH=$PATH:/usr/sbin
need pgbouncer - pgbouncer pgbouncer
need ab - apache2-utils httpd
need openssl openssl openssl openssl
docker info &>/dev/null || profile=-Pwithout-docker
if [[ $# -gt 0 ]]; then
  maven test ${profile:+"$profile"} "$@"
  exit
fi

# The client's tests mostly wait, so they run while Maven compiles the service's.
build_jar
maven --file client/pom.xml test >target/client-tests.log 2>&1 &
failed=0
maven test ${profile:+"$profile"} || failed=1
wait $! || failed=1
cat target/client-tests.log
exit $failed
