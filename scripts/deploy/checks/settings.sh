#!/usr/bin/env bash
# Every variable that the image, compose.yaml and k8s/ set is a flag, and the docs list every flag.
source scripts/deploy/lib/check.sh

# flags_of [SUBCOMMAND]
flags_of() {
  java -jar "$JAR" "$@" --help | sed -n 's/^ \{6\}\(--[a-z-]*\).*/\1/p'
}

{ flags_of && flags_of sink; } | sort --unique >"$WORK/flags"

# The service ignores a variable that it does not know, so a misspelt one would pass every other check.
grep --recursive --no-filename --invert-match '^ *#' Dockerfile compose.yaml k8s helm docs/{operations,kubernetes}.md |
  grep --only-matching 'STOCKADE_[A-Z][A-Z_]*' | sed 's/^STOCKADE/-/; s/_/-/g; s/.*/\L&/' | sort --unique >"$WORK/used"
expect "Variables that are no flag" "$(flags_of webhooks | sort - "$WORK/flags" | comm -13 - "$WORK/used" | xargs)" ""
passed "all $(wc -l <"$WORK/used") variables in use are flags"

documented Settings | grep --only-matching -- '--[a-z-]*' | sort --unique >"$WORK/documented"
expect "Flags that docs/operations.md lacks" "$(comm -23 "$WORK/flags" "$WORK/documented" | xargs)" ""
expect "Flags that only docs/operations.md has" "$(comm -13 "$WORK/flags" "$WORK/documented" | xargs)" ""
passed "docs/operations.md lists the $(wc -l <"$WORK/flags") flags of the service and the sink, and no other"
