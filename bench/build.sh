# shellcheck shell=bash
# Shared by ./dev bench, ladder, soak and gatling.
source scripts/lib/common.sh

# build_bench MODULE...: builds those of the modules in bench/ whose jar is older than their sources.
build_bench() {
  local module jar sources stale=()
  for module in "$@"; do
    jar="bench/$module/target/bench-$module.jar"
    sources=(bench/pom.xml bench/lua "bench/$module/pom.xml" "bench/$module/src/main")
    [[ $module != harness ]] || sources+=(client/pom.xml client/src/main testkit/src/main src/main/java/dev/stockade/os)
    [[ -f $jar && -z $(find "${sources[@]}" -newer "$jar" -print -quit) ]] || stale+=("$module")
  done
  [[ ${#stale[@]} -gt 0 ]] || return 0
  echo "Building ${stale[*]} in bench/" >&2
  maven --quiet --file bench/pom.xml --projects "$(IFS=, && echo "${stale[*]}")" --also-make \
    package -Dmaven.test.skip=true >&2
}

# harness JVM_FLAG COMMAND [arguments]
harness() {
  need_redis
  need wrk - wrk wrk
  build_jar
  raise_file_limit
  exec java "$1" -Dfile.encoding=UTF-8 -jar bench/harness/target/bench-harness.jar "${@:2}"
}
