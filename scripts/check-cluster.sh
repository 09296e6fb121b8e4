#!/usr/bin/env bash
# Builds the image and sells from it on a real Kubernetes. Name checks to run only those; --short runs CI's.
source scripts/lib/common.sh
source scripts/lib/checks.sh
source scripts/lib/released.sh

# Checks that use the same overlay are neighbours, so that it is installed once.
readonly ALL=(sale failover volumes outage restore rollout single helm upgrade compose testcontainers)
readonly SHORT=(sale failover testcontainers)
# The usual status of a test that cannot run.
readonly CANNOT_RUN=77

case $* in
'') checks=("${ALL[@]}") ;;
--short) checks=("${SHORT[@]}") ;;
*) checks=("$@") ;;
esac
require_checks scripts/cluster/checks "./dev check-cluster [--short | CHECK...]" "${checks[@]}"

is_chosen() {
  [[ " ${checks[*]} " == *" $1 "* ]]
}

if docker info &>/dev/null; then export PLATFORM=kind; else export PLATFORM=node; fi
# shellcheck source=scripts/cluster/node/platform.sh
source "scripts/cluster/$PLATFORM/platform.sh"

if ! obstacle=$(prepare_machine); then
  echo "check-cluster cannot run here. No Docker engine answers, and the built-in node $obstacle" >&2
  exit $CANNOT_RUN
fi

need jq jq jq jq
need openssl openssl openssl openssl
need_kubernetes_clients
need_overlays_redis
! is_chosen compose || need docker-compose docker-compose - docker-compose
install_platform

export WORK_ROOT=$PWD/target/check-cluster
mkdir -p "$WORK_ROOT"
! is_chosen upgrade || checkout_released "$WORK_ROOT/released" Dockerfile .dockerignore .mvn pom.xml src/main k8s
with_cluster bash scripts/cluster/run-checks.sh "${checks[@]}"
