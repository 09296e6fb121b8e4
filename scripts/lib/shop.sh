# shellcheck shell=bash
# The example shop, for ./dev shop and the browser tests.

SHOP_JAR=examples/shop/target/example-shop.jar

# Builds the shop and the client, unless its jar is newer than their sources.
build_shop() {
  if [[ ! -f $SHOP_JAR || -n $(find {client,examples/shop}/{pom.xml,src/main} -newer "$SHOP_JAR" -print -quit) ]]; then
    echo "Building $SHOP_JAR" >&2
    maven --quiet --file bench/pom.xml --projects :example-shop --also-make package -Dmaven.test.skip=true >&2
  fi
}
