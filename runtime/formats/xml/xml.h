/* XML to a flat list of tokens, through expat. runtime/lua/xml.lua makes a tree of them. */
#pragma once
#include "base/bytes.h"
#include "base/problem.h"

/* Each token is one of these, then UTF-8 text, then a zero. Attributes follow their XML_OPEN, as a
 * name and a value. One run of text may come as several tokens. */
enum { XML_OPEN = '<', XML_NAME = '@', XML_VALUE = '=', XML_TEXT = '"', XML_CLOSE = '>' };

/* Expands entities, but reads no other file. The caller frees `tokens`. */
bool xml_tokenize(Bytes file, Bytes *tokens, Problem *problem);
