#!/usr/bin/env bash
# Installs the Java client, then builds and runs the documented examples in a project of its own.
source scripts/lib/common.sh

work=$(mktemp -d)
service=
clean_up() {
  if [[ -n $service ]]; then
    kill "$service" 2>/dev/null || true
    wait "$service" || true
  fi
  rm -rf "$work"
}
trap clean_up EXIT

# code_block LANGUAGE TEXT FILE: the first fenced block in that language that contains TEXT.
code_block() {
  awk -v fence='```'"$1" -v text="$2" '
    $0 == fence { inside = 1; block = ""; next }
    inside && $0 == "```" { inside = 0; if (index(block, text)) { printf "%s", block; found = 1; exit } }
    inside { block = block $0 "\n" }
    END { exit !found }' "$3"
}

dependency=$(code_block xml stockade-client docs/client.md) || fail "docs/client.md has no Maven dependency."

need_redis
build_jar
java -XX:+UseParallelGC -jar target/stockade.jar --demo --warm-up-seconds 0 --http-port 0 --data-dir "$work/data" >"$work/log" 2>&1 &
service=$!
maven --quiet --file client/pom.xml install -Dmaven.test.skip=true

url=
for _ in {1..300}; do
  url=$(grep -m 1 curl "$work/log" | grep -oE 'http://127\.0\.0\.1:[0-9]+') && break
  kill -0 "$service" 2>/dev/null || break
  sleep 0.2
done
[[ -n $url ]] || fail "The service did not start: $(cat "$work/log")"

# add_example PACKAGE FILE: each page's class is named Shop, so each gets a package.
add_example() {
  local example folder=$work/shop/src/main/java/$1
  example=$(code_block java 'class Shop' "$2") || fail "$2 has no Java example."
  [[ $example == *http://127.0.0.1:8080* ]] || fail "The example in $2 lacks the default URL, so it cannot be pointed at $url."
  mkdir -p "$folder"
  echo "package $1; ${example//http:\/\/127.0.0.1:8080/$url}" >"$folder/Shop.java"
}

add_example readme README.md
add_example manual docs/client.md
cat >"$work/shop/pom.xml" <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>shop</artifactId>
  <version>1</version>
  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies>$dependency</dependencies>
</project>
POM
maven --quiet --file "$work/shop/pom.xml" -Dmdep.outputFile="$work/classpath" \
  org.apache.maven.plugins:maven-compiler-plugin:3.16.0:compile \
  org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath

for package in readme manual; do
  output=$(java -cp "$work/shop/target/classes:$(cat "$work/classpath")" "$package.Shop")
  echo "$output"
  [[ $output == *CONFIRMED* && $output =~ fence\ [1-9] ]] || fail "The $package example did not confirm a purchase and take a lock."
done
echo "The client examples work."
