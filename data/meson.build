datadir = get_option('datadir')

schema = files(application_id + '.gschema.xml')
install_data(schema, install_dir: datadir / 'glib-2.0/schemas')

# For running from the build folder.
compiled_schema = custom_target(
  input: schema,
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@', meson.current_source_dir()],
)

# The path is absolute because a desktop's PATH may lack a prefix such as ~/.local.
desktop_file = i18n.merge_file(
  input: configure_file(
    input: application_id + '.desktop.in.in',
    output: '@BASENAME@',
    configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  ),
  output: application_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

metainfo = i18n.merge_file(
  input: application_id + '.metainfo.xml.in',
  output: application_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

mime_types = i18n.merge_file(
  input: application_id + '.mime.xml.in',
  output: application_id + '.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'mime/packages',
)

install_data('icons/scalable/apps' / application_id + '.svg',
  install_dir: datadir / 'icons/hicolor/scalable/apps',
)
install_data('icons/symbolic/apps' / application_id + '-symbolic.svg',
  install_dir: datadir / 'icons/hicolor/symbolic/apps',
)

import('gnome').post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
