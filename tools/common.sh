# What ./dev and the scripts that it calls share.
# shellcheck shell=bash

TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/tela-tools

say() { echo "dev: $*" >&2; }

install() {
  if ! command -v apt-get >/dev/null; then
    [ -f build/build.ninja ] || say "without apt, install your system's equivalents of: $*"
    return
  fi
  local present missing=() package sudo=()
  present=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package; do
    [[ $'\n'$present$'\n' == *$'\n'"installed $package"$'\n'* ]] && continue
    [ "$package" = npm ] && command -v npm >/dev/null && continue
    missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "installing ${missing[*]}"
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Shows a command's output only if it fails or warns.
quietly() {
  local output status=0
  output=$("$@" 2>&1) || status=$?
  [[ $status = 0 && $output != *warning:* ]] || echo "$output" >&2
  return $status
}

# conda_install FOLDER PACKAGE=VERSION puts a package of conda-forge in its own folder of $TOOLS.
conda_install() {
  compgen -G "$TOOLS/$1/conda-meta/${2/=/-}*.json" >/dev/null && return
  if ! command -v micromamba >/dev/null; then
    say "install micromamba, so that $2 can be fetched from conda-forge"
    exit 1
  fi
  say "installing $2"
  quietly micromamba create --yes --prefix "$TOOLS/$1" --channel conda-forge "$2"
}
