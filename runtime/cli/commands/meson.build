cli_sources += files('../../files/fresh.c', '../../os/program.c') + files(
  'commands.c',
  'new.c',
  'parts.c',
)
packer_sources = files('../../files/bundle.c', '../../os/program.c') + files(
  'contents.c',
  'contents_fonts.c',
  'pack.c',
)

# tela finds its other files by these relative paths, so an installation can be moved.
prefix = get_option('prefix')
bin = prefix / get_option('bindir')
cli_arguments = []
foreach name, ends : {
  'SOURCE': [meson.project_build_root(), meson.project_source_root()],
  'MODULE': [bin, prefix / module_dir],
  'PACKER': [bin, prefix / packer_dir],
  'DATA': [bin, prefix / data_dir],
}
  path = run_command('realpath', '-m', '--relative-to', ends, check: true).stdout().strip()
  cli_arguments += '-DTO_@0@="@1@"'.format(name, path)
endforeach
