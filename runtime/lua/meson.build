# Each chunk becomes a C string. Reading it here makes meson look again when it changes.
chunk_names = [
  'atlas/animations',
  'atlas/frames',
  'atlas/load',
  'atlas/tags',
  'camera',
  'checks',
  'class',
  'compile',
  'control_setup',
  'controls',
  'cutscene',
  'decode_text',
  'environment',
  'error_screen',
  'file_reader',
  'gamepads',
  'jobs',
  'json',
  'modules',
  'near_miss',
  'packed_io',
  'parts',
  'settings',
  'progress',
  'shortcuts',
  'stats',
  'test/test',
  'test/words',
  'test/input',
  'test/picture',
  'text/bmfont',
  'text/box',
  'text/pages',
  'text/wrap',
  'tween',
  'ui/ui',
  'ui/actions',
  'ui/checkbox',
  'ui/input',
  'ui/kind',
  'ui/layer',
  'ui/look',
  'ui/menu',
  'ui/pause',
  'ui/pause_menu',
  'ui/scene',
  'ui/select',
  'ui/slider',
  'ui/text',
  'ui/text_field',
  'ui/widget',
]
foreach name : '''bytecode captured compiler emit flow fuse graph grid instructions library lists
  numbers rows rule targets trace types values varying'''.split()
  chunk_names += 'compiler/' + name
endforeach
if get_option('commands').allowed()
  foreach name : 'commands new pack pack-trial pack_linux pack_web pack_windows test zip'.split()
    chunk_names += 'commands/' + name
  endforeach
  foreach name : '''characters contents convert font_choice fonts gather guesses ignore literals modules
    paths resources sfnt trial'''.split()
    chunk_names += 'commands/pack/' + name
  endforeach
endif

# These only read files, so the small web player leaves them out.
importer_names = []
foreach name : '''ldtk ldtk_entities level load reader shapes text tiled tiled_objects tiled_properties
  tiled_shapes tiled_tilesets tmx'''.split()
  importer_names += 'maps/' + name
endforeach
foreach name : 'css document draw filter layers paint properties shapes text tree values'.split()
  importer_names += 'svg/' + name
endforeach

foreach header, names : {'embedded_chunks.h': chunk_names, 'importer_chunks.h': importer_names}
  rows = []
  foreach name : names
    text = import('fs').read(name + '.lua')
    if get_option('commands').disabled() # a player needs no comments; their lines stay, for the line numbers
      lines = []
      foreach line : text.split('\n')
        lines += line.strip().startswith('---') or line.strip().startswith('-- ') ? '' : line
      endforeach
      text = '\n'.join(lines)
    endif
    foreach escape : [['\\', '\\\\'], ['"', '\\"'], ['?', '\\?'], ['\n', '\\n']]
      text = text.replace(escape[0], escape[1])
    endforeach
    rows += '{"' + name + '", "' + text + '"},'
  endforeach
  configure_file(
    input: 'embedded_chunks.h.in',
    output: header,
    configuration: {'ROWS': '\n'.join(rows)},
  )
endforeach
