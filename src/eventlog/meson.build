eventlog_sources = files(
  'format/hecto-damage.c',
  'format/hecto-event-text.c',
  'format/hecto-event-type.c',
  'format/hecto-event.c',
  'format/hecto-framer-resync.c',
  'format/hecto-framer.c',
  'format/hecto-header.c',
  'format/hecto-hp-reader.c',
  'format/hecto-mutable-event.c',
  'format/hecto-reader.c',
  'format/hecto-user-message-ids.c',
  'format/hecto-user-message.c',
  'format/hecto-writer.c',
  'input/hecto-live-source.c',
  'input/hecto-input.c',
  'input/hecto-pipe-drainer.c',
  'input/hecto-source-live.c',
  'input/hecto-source-unpack.c',
  'input/hecto-source.c',
)

eventlog_deps = [base_dep, zlib_dep]

eventlog_dep = declare_dependency(
  link_with: static_library('hecto-eventlog', eventlog_sources,
    c_pch: pch['gio'],
    include_directories: includes,
    dependencies: eventlog_deps,
  ),
  include_directories: includes,
  dependencies: eventlog_deps,
)
