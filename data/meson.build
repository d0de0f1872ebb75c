
schema = files(application_id + '.gschema.xml')
install_data(schema, install_dir: schema_dir)

# For running from the build folder.
compiled_schema = custom_target(
  input: schema,
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@', meson.current_source_dir()],
)

import('gnome').post_install(glib_compile_schemas: true)
