# shellcheck shell=bash
# A kind cluster in the Docker engine, with the real base images. ../node/platform.sh has the same functions.

# shellcheck disable=SC2034 # The checks run it.
readonly ENGINE=docker

prepare_machine() {
  :
}

install_platform() {
  need kind kubernetes-kind - kind
}

with_cluster() {
  export KIND_CLUSTER_NAME=stockade-check-$$ KUBECONFIG=$WORK_ROOT/kubeconfig
  trap 'kind delete cluster' EXIT
  announce kind create cluster --wait 3m
  "$@"
}

give_engine() {
  case $1 in
  stockade:check) docker build --tag "$1" . ;;
  stockade:released) docker build --tag "$1" "$WORK_ROOT/released" ;;
  *) docker pull "$1" ;;
  esac
}

# The cluster pulls every other image itself.
give_cluster() {
  [[ $1 == stockade:* ]] || return 0
  give_engine "$1"
  kind load docker-image "$1" --name "$KIND_CLUSTER_NAME"
}

serve_docker_api() {
  :
}
