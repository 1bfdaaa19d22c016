rockspec_format = "3.0"
package = "tela"
version = "dev-1"
-- `luarocks make` builds the folder that it is run in, and fetches nothing.
source = { url = "git+file://." }
description = {
  license = "MIT",
  summary = "The web's Canvas 2D API, sound, input and entities for Lua",
  detailed = "Needs meson, and the C libraries that docs/building.md lists.",
}
supported_platforms = { "linux" }
dependencies = { "lua >= 5.4, < 5.5" }
build = {
  type = "command",
  build_command = "(test -f build-rock/build.ninja || meson setup build-rock -Ddebug=false)"
    .. " && ninja -C build-rock tela.so",
  install = { lib = { tela = "build-rock/tela.so" } },
  copy_directories = { "docs", "types" },
}
