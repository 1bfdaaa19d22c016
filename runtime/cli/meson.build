cli_sources = files(
  'interrupt.c',
  'main.c',
  'options.c',
  is_web ? 'play_web.c' : 'play.c',
  'pow.c',
  'session.c',
)
subdir('commands')

cli_link_arguments = []
if is_web
  cli_link_arguments += [
    '-Os',
    # Merging each function into its only caller makes giants, which a browser is slow to optimise.
    '-sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40',
    '-sENVIRONMENT=web',
    # What share/web/loader.js uses.
    '-sMODULARIZE',
    '-sEXPORT_NAME=createTela',
    '-sEXPORTED_FUNCTIONS=_main,_play_tick,_speaker_mix_ahead',
    '-sEXPORTED_RUNTIME_METHODS=FS,callMain',
    '-sINCOMING_MODULE_JS_API=noInitialRun,preRun,print,printErr,stdin,thisProgram,wasmBinary',
    # As on Linux, since Lua may nest 200 calls of C. It comes first, so that overflowing it traps.
    '-sSTACK_SIZE=8MB',
    '-Wl,--stack-first',
    '-sINITIAL_MEMORY=32MB',
  ]
  foreach library : js_libraries
    cli_link_arguments += '--js-library=' + library
  endforeach
endif
