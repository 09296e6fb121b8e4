#!/usr/bin/env bash
# Checks the format, and lints Java, Lua and shell. With --fix it formats first.
source scripts/lib/common.sh

need luacheck - lua-check luacheck
need shellcheck shellcheck shellcheck shellcheck

[[ ${1-} != --fix ]] || maven --quiet spotless:apply
announce luacheck --quiet src/main/resources/lua bench/lua bench/wrk
git ls-files -z --cached --others --exclude-standard dev .ci/run '*.sh' | xargs -0 shellcheck --external-sources
announce maven --quiet spotless:check
for project in . client bench; do
  # Not --quiet, which would hide the warnings that fail the build.
  announce maven --activate-profiles lint --file "$project/pom.xml" test-compile | grep -E 'WARN|ERROR|BUILD'
done
