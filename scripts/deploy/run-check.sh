#!/usr/bin/env bash
# Runs one check, as root, with a network, mounts and a process table of its own. So it can use
# fixed ports, can reach nothing outside, and leaves no process behind.
source scripts/lib/common.sh
source scripts/lib/checks.sh

# Or the caller could not clean the build folder.
trap 'chown --recursive "$CALLER" "$WORK"' EXIT
run_check "$1" timeout --foreground --signal KILL 900 unshare --net --pid --mount-proc --kill-child bash "scripts/deploy/checks/$1.sh"
