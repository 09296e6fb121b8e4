#!/usr/bin/env bash
# Runs one check, as root, with a network, mounts and a process table of its own. So it can use the
# manifests' real ports, can reach nothing outside, and leaves no process behind.
set -euo pipefail

readonly NAME=$1
export WORK=$WORK_ROOT/$NAME
rm -rf "$WORK"
mkdir "$WORK"
# Or the caller could not clean the build folder.
trap 'chown --recursive "$CALLER" "$WORK"' EXIT

if timeout --foreground --signal KILL 900 unshare --net --pid --mount-proc --kill-child \
  bash "scripts/deploy/checks/$NAME.sh" >"$WORK/output" 2>&1 </dev/null; then
  printf 'ok   %s (%d s)\n%s\n' "$NAME" $SECONDS "$(sed -n 's/^> /       /p' "$WORK/output")"
else
  printf 'FAIL %s (logs in %s)\n%s\n' "$NAME" "${WORK#"$PWD/"}" "$(sed 's/^/     /' "$WORK/output")"
  exit 1
fi
