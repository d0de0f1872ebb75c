eventlog_sources = files(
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
  'hecto-locale.c',
  'hecto-location.c',
  'hecto-output.c',
  'hecto-reader.c',
  'hecto-source-live.c',
  'hecto-source.c',
  'hecto-stand-in.c',
  'hecto-tap.c',
  'hecto-text.c',
  'hecto-writer.c',
)

eventlog_deps = [gio_dep, gio_unix_dep, archive_dep, math_dep, threads_dep]

eventlog_dep = declare_dependency(
  link_with: static_library('hecto-eventlog', eventlog_sources,
    c_pch: pch['gio'],
    include_directories: includes,
    dependencies: eventlog_deps,
  ),
  include_directories: includes,
  dependencies: eventlog_deps,
)
