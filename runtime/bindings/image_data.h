/* ImageData, and the clamped array that holds its bytes. */
#pragma once
#include "bindings/object.h"
#include "platform/image_codec.h"

/* Pushes a clear ImageData. The pixels belong to Lua. Raises past the size limits. */
RgbaImage push_image_data(lua_State *L, double width, double height);

/* False for any other value. */
bool test_image_data(lua_State *L, int index, RgbaImage *image);
