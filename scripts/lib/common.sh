# shellcheck shell=bash
# Shared by every ./dev command, which runs from the project's root.
set -euo pipefail

TOOLS="$PWD/.tools"

fail() {
  echo "$*" >&2
  exit 1
}

# Says what it runs, then runs it.
announce() {
  echo "+ $*" >&2
  "$@"
}

maven() {
  mvn --batch-mode --no-transfer-progress "$@"
}

conda_command() {
  command -v micromamba || command -v conda
}

# conda_install NAME PACKAGE...: installs from conda-forge into .tools/NAME, once.
conda_install() {
  local prefix="$TOOLS/$1" conda
  [[ -d $prefix/bin ]] && return
  conda=$(conda_command) || fail "Installing $2 needs micromamba or conda on PATH."
  announce "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" >&2
}

apt_install() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [[ $EUID -eq 0 ]] || as_root=(sudo "${as_root[@]}")
  announce "${as_root[@]}" apt-get update -qq >&2
  announce "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "$@" >&2
}

# need PROGRAM CONDA_PACKAGE APT_PACKAGE BREW_PACKAGE: puts PROGRAM on PATH, installing it when it is missing.
# A dash stands for a package that a source does not have.
need() {
  local program=$1 conda=$2 apt=$3 brew=$4
  command -v "$program" >/dev/null && return
  if [[ $conda != - ]] && { [[ -d $TOOLS/$conda/bin ]] || conda_command >/dev/null; }; then
    conda_install "$conda" "$conda"
    PATH="$PATH:$TOOLS/$conda/bin"
  elif [[ $apt != - ]] && command -v apt-get >/dev/null; then
    apt_install "$apt"
  elif [[ $brew != - ]] && command -v brew >/dev/null; then
    announce brew install "$brew" >&2
  else
    fail "$program is missing, and no package manager here has it. Install it and run this again."
  fi
}

need_redis() {
  command -v valkey-server >/dev/null || need redis-server redis-server redis-server redis
}

# Both ends of thousands of connections need a file each.
raise_file_limit() {
  ulimit -n "$(ulimit -H -n)" 2>/dev/null || true
}

# Builds target/stockade.jar, unless it is newer than all of its sources.
build_jar() {
  if [[ ! -f target/stockade.jar || -n $(find pom.xml src/main -newer target/stockade.jar -print -quit) ]]; then
    echo "Building target/stockade.jar" >&2
    maven --quiet package -Dmaven.test.skip=true >&2
  fi
}
