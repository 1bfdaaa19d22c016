/* Lua's LUA_USER_H on Windows. It gives a game the Lua that it had on Linux: UTF-8 paths, binary
 * files, C99's formats and dates, and the same sizes in string.pack. */
#include "../../../runtime/os/win32_libc.h"

#define remove win32_remove
#define rename win32_rename
#define system win32_system
#define tmpfile win32_tmpfile
#define freopen(path, mode, file) (rewind(file), file) /* Lua does it only to make it binary */
#define l_popen(L, command, mode) win32_popen(command, mode)
#define l_pclose(L, file) _pclose(file)
#define l_fseek _fseeki64
#define l_ftell _ftelli64
#define l_seeknum __int64
#define LUA_TMPNAMBUFSIZE 1024
#define lua_tmpnam(path, error) (error = win32_tmpnam(path, LUA_TMPNAMBUFSIZE))

#define l_gmtime win32_gmtime
#define l_localtime win32_localtime
#define mktime win32_mktime
#define strftime win32_strftime
#define LUA_STRFTIMEOPTIONS \
  "aAbBcCdDeFgGhHIjmMnprRStTuUVwWxXyYzZ%||EcECExEXEyEYOdOeOHOIOmOMOSOuOUOVOwOWOy"

/* MinGW's own printf and strtod are C99's. */
#undef l_sprintf
#define l_sprintf(text, size, format, value) \
  _Generic(value, double : win32_format_double, default : snprintf)(text, size, format, value)
#define lua_number2strx(L, text, size, format, number) l_sprintf(text, size, format, number)
#define lua_strx2number lua_str2number

/* A yield is a longjmp. Given no frame, Windows jumps without slowly unwinding each one between. */
#define luai_jmpbuf jmp_buf
#define LUAI_THROW(L, jump) longjmp((jump)->b, 1)
#define LUAI_TRY(L, jump, action) \
  if (_setjmp((jump)->b, NULL) == 0) { \
    action \
  }

/* A C module would bring a second Lua, in a DLL. Lua's paths are without the executable's folder,
 * whose name it cannot read. */
#undef LUA_DL_DLL
#undef LUA_PATH_DEFAULT
#undef LUA_CPATH_DEFAULT
#define LUA_PATH_DEFAULT "./?.lua;./?/init.lua"
#define LUA_CPATH_DEFAULT "./?.dll"

/* string.pack's "l" and "L" are that file's only use of the word. */
#ifdef lstrlib_c
#undef LUA_INTEGER
#define LUA_INTEGER lua_Integer
#define long lua_Integer
#endif
