# shellcheck shell=bash
# The last release, whose callers and stored data must keep working. Source it after common.sh.

RELEASED_COMMIT=637c423
RELEASED="$TOOLS/released"

# checkout_released FOLDER [PATH...]: copies the release's files out of git's history.
checkout_released() {
  git cat-file -e "$RELEASED_COMMIT^{commit}" 2>/dev/null ||
    fail "This clone lacks the released commit, $RELEASED_COMMIT. Fetch it with: git fetch --unshallow"
  rm -rf "$1" && mkdir -p "$1"
  git archive "$RELEASED_COMMIT" "${@:2}" | tar -x -C "$1"
}

# Builds the release's stockade.jar and stockade-client.jar into $RELEASED, once.
build_released() {
  [[ ! -f $RELEASED/$RELEASED_COMMIT ]] || return 0
  local sources=target/released-sources
  echo "Building the release, $RELEASED_COMMIT" >&2
  checkout_released "$sources" .mvn pom.xml src/main client/pom.xml client/src/main
  maven --quiet --file "$sources/pom.xml" package -Dmaven.test.skip=true >&2
  maven --quiet --file "$sources/client/pom.xml" package -Dmaven.test.skip=true >&2
  rm -rf "$RELEASED" && mkdir -p "$RELEASED"
  mv "$sources/target/stockade.jar" "$RELEASED/stockade.jar"
  mv "$sources"/client/target/stockade-client-*.jar "$RELEASED/stockade-client.jar"
  rm -rf "$sources"
  touch "$RELEASED/$RELEASED_COMMIT"
}
