eventlog_sources = files(
  'hecto-compressor.c',
  'hecto-damage.c',
  'hecto-draft.c',
  'hecto-error.c',
  'hecto-event-text.c',
  'hecto-event-type.c',
  'hecto-event.c',
  'hecto-framer-landmarks.c',
  'hecto-framer.c',
  'hecto-header.c',
  'hecto-hp.c',
  'hecto-input-guard.c',
  'hecto-locale.c',
  'hecto-location.c',
  'hecto-output.c',
  'hecto-reader.c',
  'hecto-source-live.c',
  'hecto-source-unpack.c',
  'hecto-source.c',
  'hecto-stand-in.c',
  'hecto-tap.c',
  'hecto-temp-file.c',
  'hecto-text.c',
  'hecto-writer.c',
)

eventlog_deps = [gio_dep, gio_unix_dep, archive_dep, zlib_dep, math_dep, threads_dep]

# Only Linux has these, and hecto-temp-file.c works without them.
eventlog_args = []
if cc.has_header_symbol('fcntl.h', 'O_TMPFILE', args: '-D_GNU_SOURCE')
  eventlog_args += '-DHAVE_O_TMPFILE'
endif
if cc.has_header_symbol('linux/xattr.h', 'XATTR_NAME_POSIX_ACL_ACCESS')
  eventlog_args += '-DHAVE_LINUX_ACL'
endif

eventlog_dep = declare_dependency(
  link_with: static_library('hecto-eventlog', eventlog_sources,
    c_args: eventlog_args,
    c_pch: pch['gio'],
    include_directories: includes,
    dependencies: eventlog_deps,
  ),
  include_directories: includes,
  dependencies: eventlog_deps,
)
