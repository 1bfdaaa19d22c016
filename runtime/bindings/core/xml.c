#include "bindings/core/xml.h"

#include "bindings/core/embedded.h"
#include "bindings/core/files.h"
#include "formats/xml/xml.h"

int l_parse_xml(lua_State *L) {
  Bytes file, tokens;
  file.text = luaL_checklstring(L, 1, &file.size);
  push_embedded(L, "xml");
  Problem problem;
  if (!xml_tokenize(file, &tokens, &problem)) {
    lua_pushstring(L, problem.text);
    return lua_error(L);
  }
  push_and_free(L, tokens);
  lua_call(L, 1, 1);
  return 1;
}
