#!/usr/bin/env bash
# Checks the format, and lints Java, Lua and shell. With --fix it formats first.
source scripts/lib/common.sh

need luacheck - lua-check luacheck
need shellcheck shellcheck shellcheck shellcheck

LUA=src/main/resources/lua

# Prints a Lua file with its includes in place, as redis/Script.java assembles it.
assemble() {
  local line name
  while IFS= read -r line; do
    if [[ $line == '--#include '* ]]; then
      # A script need not use all of a part that it includes.
      echo '-- luacheck: push ignore 211 231'
      for name in ${line#* }; do assemble "$name"; done
      echo '-- luacheck: pop'
    else
      printf '%s\n' "$line"
    fi
  done <"$LUA/$1.lua"
}

# A part makes sense only in a script, so each script is checked whole.
lint_lua() {
  local name scripts=target/lint/lua
  rm -rf "$scripts" && mkdir -p "$scripts"
  while read -r name; do
    grep -rqE "^--#include.* $name( |$)" "$LUA" || [[ $name == call/prelude ]] ||
      { assemble call/prelude && assemble "$name"; } >"$scripts/${name//\//-}.lua"
  done < <(cd "$LUA" && find . -name '*.lua' | sed 's#^\./##; s#\.lua$##')
  announce luacheck --quiet "$scripts" bench/lua bench/wrk
}

[[ ${1-} != --fix ]] || maven --quiet spotless:apply
lint_lua
git ls-files -z --cached --others --exclude-standard dev .ci/run '*.sh' | xargs -0 shellcheck --external-sources
announce maven --quiet spotless:check
for project in . client bench; do
  # Not --quiet, which would hide the warnings that fail the build.
  announce maven --activate-profiles lint --file "$project/pom.xml" test-compile | grep -E 'WARN|ERROR|BUILD'
done
