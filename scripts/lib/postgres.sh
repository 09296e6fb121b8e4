# shellcheck shell=bash
# Source it after common.sh.

# Debian keeps the server's programs off PATH, in a folder for each version.
add_debian_postgres_to_path() {
  local initdb
  initdb=$(printf '%s\n' /usr/lib/postgresql/*/bin/initdb | sort -V | tail -n 1)
  [[ -x $initdb ]] && PATH="$PATH:${initdb%/*}"
}

# Puts initdb, pg_ctl and postgres on PATH, installing PostgreSQL when it is missing.
need_postgres() {
  if command -v initdb >/dev/null || add_debian_postgres_to_path; then
    return
  fi
  if [[ $EUID -eq 0 ]] && command -v apt-get >/dev/null; then
    # Root must run the server as another user, who may not be able to reach .tools.
    apt_install postgresql
  else
    need initdb postgresql postgresql postgresql
  fi
  command -v initdb >/dev/null || add_debian_postgres_to_path || fail "PostgreSQL is installed, but initdb is not on PATH."
}
