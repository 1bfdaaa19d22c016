#!/bin/sh
# A game made with tela. After these lines come its runtime, as a tarball, and the game, as a zip.
set -eu
cache=${XDG_CACHE_HOME:-${HOME:-}/.cache}/tela
runtime=$cache/runtime-@HASH@
scratch=
trap '[ -z "$scratch" ] || rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM

if [ ! -x "$runtime/tela" ]; then
  scratch=$({ mkdir -p "$cache" && mktemp -d "$cache/new-XXXXXX"; } 2>/dev/null || mktemp -d)
  if ! tail -n +@LINE@ "$0" | head -c @SIZE@ | tar -xzmf - -C "$scratch"; then
    echo "$0: cannot unpack into $scratch: the disk is full, or this file is damaged" >&2
    exit 1
  fi
  # Renaming comes last, so a runtime in the cache is whole even if two games start at once.
  if mv -T "$scratch" "$runtime" 2>/dev/null; then scratch=; else runtime=$scratch; fi
fi

export TELA_PACKED_GAME="$0" TELA_FONTS="$runtime/fonts"
# Not LD_LIBRARY_PATH, which would reach the programs that the game starts.
libraries=$runtime/own:${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}@SYSTEM@:/usr/lib64:/usr/lib:$runtime/spare
set -- @LOADER@ --library-path "$libraries" "$runtime/tela" "$@"
[ -n "$scratch" ] || exec "$@"
"$@"
exit
