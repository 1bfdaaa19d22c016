# Fetching the libraries' sources, and building with a cross file: what players and dist share.
# shellcheck shell=bash
source tools/common.sh

SOURCES=$TOOLS/sources
declare -A EXECUTABLES=([web]=tela.js [windows]=tela.exe [linux]=tela)

# check_targets PATTERN TARGET...
check_targets() {
  local known=$1 target
  shift
  for target; do
    [[ $target =~ ^($known)$ ]] && continue
    say "'$target' is not one of ${known//|/, }"
    exit 2
  done
}

# apt-get with lists of its own, for sources from wherever this machine gets Debian's packages.
source_apt() {
  quietly apt-get -o Dir::Etc::SourceList="$TOOLS/apt/sources.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State::Lists="$TOOLS/apt/lists" -o Dir::Cache="$TOOLS/apt/cache" "$@"
}

source_rows() { grep -v '^#' subprojects/libraries/sources.txt; }

fetch_sources() {
  local package missing=() scratch
  for package in $(source_rows | awk '{ sub("/.*", "", $3); print $3 }' | sort -u); do
    [[ $package =~ ^(\.|tools)$ || -d $SOURCES/$package ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "fetching the sources of ${missing[*]}"
  mkdir -p "$SOURCES" "$TOOLS/apt/lists/partial" "$TOOLS/apt/cache"
  # shellcheck disable=SC2016 # apt fills these in
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
    'Created-By: Packages' | grep ' bookworm\(-security\)\? main$' | sort -u >"$TOOLS/apt/sources.list" || {
    say "the players are built from Debian 12's sources, and apt does not list Debian 12 here"
    exit 1
  }
  source_apt update
  for package in "${missing[@]}"; do
    scratch=$(mktemp -d "$SOURCES/.XXXXXX")
    (cd "$scratch" && source_apt source --only-source "$package")
    mv "$scratch"/*/ "$SOURCES/$package"
    rm -r "$scratch"
  done
}

# compile FOLDER CROSS_FILE... Meson reads cross files only once, so a change to them starts afresh.
compile() {
  local folder=$1 file crosses=()
  shift
  for file; do crosses+=(--cross-file "$file"); done
  if ! cat "$@" | cmp -s - "$folder/cross.used"; then
    rm -rf "$folder"
    mkdir -p "$folder"
    printf "[constants]\ntools = '%s'\n" "$TOOLS" >"$folder/tools.ini"
    quietly meson setup "$folder" --cross-file "$folder/tools.ini" "${crosses[@]}" \
      -Dlibrary_sources="$SOURCES"
    cat "$@" >"$folder/cross.used"
  fi
  quietly ninja -C "$folder" -k 0
}

# list_notices FOLDER TARGET: the licences of all that went into that build's executable.
list_notices() {
  local carried when whose file first last text
  carried=$(ninja -C "$1" -t query "${EXECUTABLES[$2]}" | sed -n 's|.*/libraries/lib\(.*\)\.a$|\1|p')
  carried=" always $2 ${carried//$'\n'/ } "
  [ "$2" = web ] || carried+="desktop "
  cat <<'END'
This program is made with tela, and carries the software whose licences follow.
Portions of this software are copyright (c) The FreeType Project (www.freetype.org).
This software is based in part on the work of the Independent JPEG Group.
END
  while read -r when whose file first last; do
    [[ $carried == *" $when "* ]] || continue
    case $file in
    ./*) ;;
    tools/*) file=$TOOLS/${file#tools/} ;;
    *) file=$SOURCES/$file ;;
    esac
    text=$(sed -n "${first:+\\%$first%,\\%$last%}p" "$file")
    [ -n "$text" ] || {
      say "no licence of $whose is in $file"
      exit 1
    }
    printf '\n======== %s ========\n\n%s\n' "${whose//_/ }" "$text"
  done < <(source_rows)
}
