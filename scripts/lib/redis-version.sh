# shellcheck shell=bash
# Chooses the server that tests start. Source it after common.sh.

# Puts the server that TEST_REDIS names first on PATH, installing it from conda-forge once.
# Without TEST_REDIS, any Redis or Valkey will do.
use_test_redis() {
  local package
  case ${TEST_REDIS:-} in
    '')
      need_redis
      return
      ;;
    redis7) package='redis-server=7.0' ;;
    redis8) package='redis-server=8' ;;
    valkey9) package='valkey-server=9' ;;
    *) fail "TEST_REDIS must be redis7, redis8 or valkey9, not $TEST_REDIS." ;;
  esac
  conda_install "$TEST_REDIS" "$package"
  PATH="$TOOLS/$TEST_REDIS/bin:$PATH"
}
