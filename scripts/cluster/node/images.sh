# shellcheck shell=bash
# Builds the node's images, and keeps each as an archive for the next run.
# Stockade's come from the real Dockerfile. Every other is a stand-in, made of this machine's programs.

readonly IMAGE_CACHE=$TOOLS/images

# The name that the kubelet expands a short one to.
full_name() {
  if [[ $1 == */* ]]; then echo "docker.io/$1"; else echo "docker.io/library/$1"; fi
}

# copy_into ROOT PROGRAM_OR_FOLDER: with the libraries that it needs. A folder's bin goes on the PATH.
copy_into() {
  local root=$1 source=$2
  if [[ -d $source ]]; then
    # Links are followed. Those that lead nowhere, such as a JDK's src.zip, are left out.
    find -L "$source" -name jmods -prune -o -type f -print0 | xargs -0 cp --dereference --parents --target-directory "$root"
    [[ ! -d $source/bin ]] || ln -s "$source"/bin/* "$root/usr/bin"
  else
    source=$(type -P "$source")
    cp --dereference "$source" "$root/usr/bin"
  fi
  # ldd fails on a script, which needs no library.
  { find -L "$source" -type f \( -executable -o -name '*.so' \) ! -name llvmjit.so -exec ldd {} + 2>/dev/null || true; } |
    awk -v own="$source/" '$3 ~ "^/" && index($3, own) != 1 && !seen[$1]++ { print $3 }' |
    while read -r library; do [[ -f $root/usr/lib/${library##*/} ]] || cp --dereference "$library" "$root/usr/lib"; done
}

# stand_in IMAGE DEFAULT_COMMAND PROGRAM_OR_FOLDER...: an image of those and the usual shell tools.
stand_in() {
  local root source
  root=$(mktemp --directory)
  chmod 755 "$root"
  mkdir -p "$root"/{usr/{bin,lib,lib64},etc,data}
  mkdir --mode 1777 "$root/tmp"
  ln -s usr/{bin,lib,lib64} "$root"
  cp --dereference --parents "$(ldd /bin/sh | awk '/ld-linux/ { print $1 }')" "$root"
  # Netty's native transport needs these two, and is silently left out without them.
  cp --dereference /usr/lib/"$(uname -m)"-linux-gnu/{libdl.so.2,librt.so.1} "$root/usr/lib"
  # PostgreSQL refuses a user without a name.
  echo 'service:x:999:999::/data:/bin/sh' >"$root/etc/passwd"
  for source in "${@:3}" sh bash env cat cut head tail sort tr mv rm ls id touch sleep sync timeout sha1sum \
    dirname uname expr awk grep sed getent which; do
    copy_into "$root" "$source"
  done
  tar --directory "$root" --create . |
    podman import --quiet --change ENV=PATH=/usr/bin --change "CMD $2" - "$(full_name "$1")"
  rm -rf "$root"
}

# build_dockerfile IMAGE FOLDER
build_dockerfile() {
  local base
  # One stand-in, with a JDK and Maven, serves for the base of every stage.
  podman image exists "$(full_name java:stand-in)" || stand_in java:stand-in '["java"]' "$(home_of java)" "$(home_of mvn)"
  sed -n 's/^FROM \(--[^ ]* \)*\([^ ]*\).*/\2/p' "$2/Dockerfile" | while read -r base; do
    podman tag "$(full_name java:stand-in)" "$(full_name "$base")"
  done
  podman build --layers=false --pull=never --network none --tag "$(full_name "$1")" --volume "$HOME/.m2/repository:/mirror:ro" \
    --volume "$PWD/scripts/cluster/node/settings.xml:$(home_of mvn)/conf/settings.xml:ro" "$2"
}

build_image() {
  # As in the real image, Redis answers other hosts without a password.
  local redis='["redis-server", "--protected-mode", "no"]'
  case $1 in
  stockade:check) build_dockerfile "$1" . ;;
  stockade:released) build_dockerfile "$1" "$WORK_ROOT/released" ;;
  redis:7.0) stand_in "$1" "$redis" "$TOOLS/redis7/bin/redis-server" ;;
  "redis:$REDIS_VERSION") stand_in "$1" "$redis" redis-server redis-cli ;;
  postgres:*) stand_in "$1" '["postgres"]' "$(home_of initdb)" /usr/share/{postgresql,zoneinfo/Etc} ;;
  haproxy:*) stand_in "$1" '["haproxy"]' haproxy ;;
  curlimages/curl:*) stand_in "$1" '["curl"]' curl ;;
  *) fail "There is no stand-in for the image $1." ;;
  esac
}

# What an image is made from. When that changes, it is built again.
inputs_of() {
  cat scripts/cluster/node/images.sh
  case $1 in
  stockade:check) find Dockerfile .dockerignore .mvn pom.xml src/main -type f -exec sha256sum {} + | sort ;;
  stockade:released) echo "$RELEASED_COMMIT" ;;
  esac
}

# archive_of IMAGE: prints the path of its archive, after building it if need be.
archive_of() {
  local name=$IMAGE_CACHE/${1//[:\/]/-} archive
  archive=$name.$(inputs_of "$1" | sha256sum | cut -c 1-12).tar
  if [[ ! -f $archive ]]; then
    rm -f "$name".*.tar
    build_image "$1" >&2
    podman save --quiet "$(full_name "$1")" >"$name.partial"
    mv "$name.partial" "$archive"
  fi
  echo "$archive"
}
