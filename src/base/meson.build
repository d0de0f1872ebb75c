base_sources = files(
  'hecto-arena.c',
  'hecto-compressor.c',
  'hecto-error.c',
  'hecto-id-set.c',
  'hecto-input-guard.c',
  'hecto-json-writer.c',
  'hecto-locale.c',
  'hecto-output.c',
  'hecto-parallel.c',
  'hecto-search.c',
  'hecto-series.c',
  'hecto-temp-file.c',
  'hecto-text.c',
  'hecto-trend.c',
  'hecto-wavelet.c',
)

base_deps = [gio_dep, gio_unix_dep, archive_dep, math_dep, threads_dep]

# Only Linux has these, and hecto-temp-file.c works without them.
base_args = []
if cc.has_header_symbol('fcntl.h', 'O_TMPFILE', args: '-D_GNU_SOURCE')
  base_args += '-DHAVE_O_TMPFILE'
endif
if cc.has_header_symbol('linux/xattr.h', 'XATTR_NAME_POSIX_ACL_ACCESS')
  base_args += '-DHAVE_LINUX_ACL'
endif

base_dep = declare_dependency(
  link_with: static_library('hecto-base', base_sources,
    c_args: base_args,
    c_pch: pch['gio'],
    include_directories: includes,
    dependencies: base_deps,
  ),
  include_directories: includes,
  dependencies: base_deps,
)
