# shellcheck shell=bash
# The releases. Callers of the last one must keep working, and so must what any of them stored. Source it after common.sh.

RELEASED_COMMIT=637c423
RELEASED="$TOOLS/released"
FIRST_RELEASED_COMMIT=ebeda0a
FIRST_RELEASED="$TOOLS/first-released"

# checkout_commit COMMIT FOLDER [PATH...]: copies a release's files out of git's history.
checkout_commit() {
  git cat-file -e "$1^{commit}" 2>/dev/null ||
    fail "This clone lacks the released commit, $1. Fetch it with: git fetch --unshallow"
  rm -rf "$2" && mkdir -p "$2"
  git archive "$1" "${@:3}" | tar -x -C "$2"
}

# checkout_released FOLDER [PATH...]: the same for the last release.
checkout_released() { checkout_commit "$RELEASED_COMMIT" "$@"; }

# build_release COMMIT FOLDER [client]: builds its stockade.jar, and perhaps its stockade-client.jar, into FOLDER, once.
build_release() {
  local commit=$1 folder=$2 client=${3-} sources=target/released-sources-$1
  [[ ! -f $folder/$commit ]] || return 0
  echo "Building the release $commit" >&2
  checkout_commit "$commit" "$sources" .mvn pom.xml src/main ${client:+client/pom.xml client/src/main}
  rm -rf "$folder" && mkdir -p "$folder"
  maven --quiet --file "$sources/pom.xml" package -Dmaven.test.skip=true >&2
  mv "$sources/target/stockade.jar" "$folder/stockade.jar"
  if [[ -n $client ]]; then
    maven --quiet --file "$sources/client/pom.xml" package -Dmaven.test.skip=true >&2
    mv "$sources"/client/target/stockade-client-*.jar "$folder/stockade-client.jar"
  fi
  rm -rf "$sources"
  touch "$folder/$commit"
}

build_released() { build_release "$RELEASED_COMMIT" "$RELEASED" client; }

# Only the migration's tests need this one, for sales that it stored in format 1.
build_first_released() { build_release "$FIRST_RELEASED_COMMIT" "$FIRST_RELEASED"; }
