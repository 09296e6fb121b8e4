# shellcheck shell=bash
# Building the Node client. Source it after common.sh.

NODE_CLIENT="$PWD/client-node/target/stockade-client-1.0.0.tgz"

# npm_ci FOLDER: installs what the folder's lock file names, unless that is there already.
npm_ci() {
  need node nodejs nodejs node
  need npm nodejs npm node
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
    announce npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund >&2
}

# Builds client-node/target with the package in it, unless that is newer than all of its sources.
pack_node_client() {
  local sources=(client-node/{*.json,src,test} src/main/resources/openapi.yaml)
  npm_ci client-node
  [[ ! -f $NODE_CLIENT || -n $(find "${sources[@]}" -newer "$NODE_CLIENT" -print -quit) ]] || return 0
  rm -rf client-node/target && mkdir client-node/target
  (cd client-node && announce npm pack --loglevel warn --pack-destination target >&2)
}
