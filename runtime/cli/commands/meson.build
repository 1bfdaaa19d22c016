cli_arguments = []
cli_libraries = []
if get_option('commands').disabled()
  subdir_done()
endif
cli_sources += files('commands.c', 'font_choice.c', 'font_files.c', 'media.c')
cli_libraries += dependency('harfbuzz-subset', version: '>=4.2')
cli_arguments += '-DHAS_COMMANDS'

# tela finds its other files by these relative paths, so an installation can be moved.
prefix = get_option('prefix')
bin = prefix / get_option('bindir')
foreach name, ends : {
  'SOURCE': [meson.project_build_root(), meson.project_source_root()],
  'DATA': [bin, prefix / data_dir],
}
  path = run_command('realpath', '-m', '--relative-to', ends, check: true).stdout().strip()
  cli_arguments += '-DTO_@0@="@1@"'.format(name, path)
endforeach
