# shellcheck shell=bash
# Replays the Dockerfile into $IMAGE. This machine's Maven and Java stand in for the base images.
# The result is $IMAGE/root, the last stage's files, and $IMAGE/config.json, how to start them.

# The files that .dockerignore lets through. It must ignore everything, and then list exceptions.
context_files() {
  local rules
  mapfile -t rules < <(sed '/^#/d; s/^!//' .dockerignore)
  [[ ${rules[0]} == '*' ]] || fail ".dockerignore must start by ignoring everything."
  find "${rules[@]:1}" -type f | sort
}

configure_image() {
  jq "$@" "$IMAGE/config.json" >"$IMAGE/config.new"
  mv "$IMAGE/config.new" "$IMAGE/config.json"
}

replay_dockerfile() {
  local instruction rest words stage workdir source target
  while read -r instruction rest; do
    read -ra words <<<"$rest"
    case $instruction in
    '' | '#'* | EXPOSE) ;;
    FROM)
      stage=$IMAGE/root workdir=/
      [[ $rest != *' AS '* ]] || stage=$IMAGE/stage-${words[-1]}
      mkdir "$stage"
      echo '{"user": "0:0", "env": {}}' >"$IMAGE/config.json"
      ;;
    WORKDIR) workdir=$rest ;;
    COPY)
      source=$IMAGE/context target=${words[-1]}
      [[ $rest != --from=* ]] || source=$IMAGE/stage-${words[0]#--from=}
      [[ $target == /* ]] || target=$workdir/$target
      mkdir -p "$(dirname "$stage$target")"
      cp -rT "$source/${words[-2]}" "$stage$target"
      ;;
    RUN) (cd "$stage$workdir" && announce sh -c "${rest#--mount=type=cache,* }" </dev/null >&2) ;;
    USER) configure_image --arg user "$rest" ".user = \$user" ;;
    ENV) configure_image --arg name "${rest%%=*}" --arg value "${rest#*=}" ".env[\$name] = \$value" ;;
    ENTRYPOINT) configure_image ".entrypoint = $rest" ;;
    *) fail "The replay of the Dockerfile does not know $instruction." ;;
    esac
  done <Dockerfile
}

# Builds again only when an input has changed, as Docker would.
build_image() {
  local digest
  digest=$(context_files | xargs -d '\n' sha256sum Dockerfile scripts/deploy/lib/image.sh | sha256sum)
  [[ -f $IMAGE/digest && $(<"$IMAGE/digest") == "$digest" ]] && return
  rm -rf "$IMAGE"
  mkdir -p "$IMAGE/context"
  context_files | xargs -d '\n' cp --parents --target-directory "$IMAGE/context"
  replay_dockerfile
  echo "$digest" >"$IMAGE/digest"
}
