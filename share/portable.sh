#!/bin/sh
# usage: portable.sh TELA
# Prints the start of a portable game: launcher.sh, then a tarball of TELA, its libraries and fonts.
set -eu
export LC_ALL=C
tela=$1
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
trap 'exit 1' HUP INT TERM
runtime=$stage/runtime
mkdir -p "$runtime/own" "$runtime/spare" "$runtime/fonts"
ln -s "$tela" "$runtime/tela"

# Graphics drivers and sound servers need the player's own C library, X11, ALSA and so on. So only
# what decides the game's behaviour comes before the player's libraries, and the rest after them.
ldd "$tela" >"$stage/libraries"
loader=$(sed -n 's|^[[:space:]]*\(/[^ ]*/ld-[^ ]*\) .*|\1|p' "$stage/libraries")
system=$(sed -n 's|.*libc\.so\.6 => \(.*\)/.*|\1|p' "$stage/libraries")
sed -n 's|^[[:space:]]*\([^ ]*\) => \(.*\) (0x.*|\1 \2|p' "$stage/libraries" |
  while read -r name path; do
    case $name in
    libc.so.* | libm.so.* | libdl.so.* | libpthread.so.* | librt.so.* | libresolv.so.*) ;;
    libSDL2* | liblua* | libfreetype* | libharfbuzz* | libjpeg*)
      ln -s "$path" "$runtime/own/$name"
      ;;
    *) ln -s "$path" "$runtime/spare/$name" ;;
    esac
  done

"$tela" --fonts >"$stage/fonts"
while read -r font; do ln -s "$(realpath "$font")" "$runtime/fonts/${font##*/}"; done <"$stage/fonts"

tar --create --dereference --hard-dereference --sort=name --mtime=@0 --owner=0 --group=0 --mode=755 \
  --use-compress-program 'gzip -n -4' --file "$stage/tarball" --directory "$runtime" .
launcher=$(dirname "$0")/launcher.sh
sed -e "s|@HASH@|$(sha256sum <"$stage/tarball" | cut -c 1-16)|" \
  -e "s|@LINE@|$(($(wc -l <"$launcher") + 1))|" \
  -e "s|@SIZE@|$(wc -c <"$stage/tarball")|" \
  -e "s|@LOADER@|$loader|" -e "s|@SYSTEM@|$system|" "$launcher"
cat "$stage/tarball"
echo "Carrying $(find "$runtime/own" "$runtime/spare" -type l | wc -l) libraries and" \
  "$(wc -l <"$stage/fonts") fonts" >&2
