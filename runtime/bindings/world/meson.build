sources += files(
  'entity.c',
  'fields.c',
  'handlers.c',
  'motions.c',
  'open.c',
  'picture_fields.c',
  'queries.c',
  'sheet.c',
  'spawn.c',
  'tile_map.c',
  'world.c',
)
