# shellcheck shell=bash
# Building the Node client. Source it after common.sh.

# npm_ci FOLDER: installs what the folder's lock file names, unless that is there already.
npm_ci() {
  need node nodejs nodejs node
  need npm nodejs npm node
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
    announce npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund >&2
}

# Builds client-node/target, and sets $tarball to the package.
pack_node_client() {
  npm_ci client-node
  rm -rf client-node/target && mkdir client-node/target
  (cd client-node && announce npm pack --loglevel warn --pack-destination target >&2)
  # shellcheck disable=SC2034 # For the caller.
  tarball=$(echo "$PWD"/client-node/target/stockade-client-*.tgz)
}
