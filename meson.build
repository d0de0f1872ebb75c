project('hectograph', 'c',
  version: '0.2.0',
  license: 'BSD-3-Clause',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

application_id = 'org.hectograph.Hectograph'
manual_dir = get_option('datadir') / 'doc' / meson.project_name()

cc = meson.get_compiler('c')
i18n = import('i18n')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-D_FILE_OFFSET_BITS=64',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wno-format-nonliteral',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

# The programs of macOS are not in the ELF format.
elf_dep = host_machine.system() == 'darwin' ? dependency('', required: false) : dependency('libelf')

config = configuration_data()
config.set('HAVE_LIBELF', elf_dep.found())
config.set_quoted('HECTO_APPLICATION_ID', application_id)
config.set_quoted('HECTO_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('HECTO_LOCALEDIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('HECTO_MANUAL', get_option('prefix') / manual_dir / 'manual.html')
configure_file(output: 'config.h', configuration: config)

includes = include_directories('.', 'src')

# Programs that are not installed find their settings schema, translations and manual through these.
uninstalled_env = {
  'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'data',
  'HECTOGRAPH_LOCALEDIR': meson.project_build_root() / 'po',
  'HECTOGRAPH_MANUAL': meson.project_build_root() / 'docs/manual.html',
}
meson.add_devenv(uninstalled_env)

gio_dep = dependency('gio-2.0', version: '>= 2.74')
gio_unix_dep = dependency('gio-unix-2.0')
archive_dep = dependency('libarchive')
zlib_dep = dependency('zlib')
pangocairo_dep = dependency('pangocairo')
math_dep = cc.find_library('m', required: false)
threads_dep = dependency('threads')

# Half of the time of a build otherwise goes into reading these libraries' headers.
pch = {}
foreach name : ['gio', 'pango', 'adwaita']
  header = meson.project_source_root() / 'build-aux/pch/hecto-pch-' + name + '.h'
  pch += {name: get_option('pch') ? [header] : []}
endforeach

# The layers, lowest first: each includes only from those before it.
subdir('src/base')
subdir('src/eventlog')
subdir('src/model')
subdir('src/edit')
subdir('src/bookmarks')
subdir('src/analysis')
subdir('src/report')
subdir('src/record')
subdir('src/render')
subdir('src/cli')

if get_option('gui')
  subdir('data')
  subdir('docs')
  subdir('src/app')
endif

subdir('data/shell')
subdir('po')
subdir('bench')

if get_option('tests')
  subdir('tests')
endif
