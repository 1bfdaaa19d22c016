/* Lua's `^` calls the C library's pow. A program's own definition comes first, for a static Lua and
 * a shared one alike, so this gives `^` tela's maths without patching Lua. Every other library in
 * the process gets it too, which is harmless: it lacks only errno. */
#include "base/maths.h"

__attribute__((used, visibility("default"))) double pow(double x, double y) {
  return maths_pow(x, y);
}
