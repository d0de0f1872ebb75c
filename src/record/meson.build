record_sources = files(
  'hecto-build-recording.c',
  'hecto-log-ring.c',
  'hecto-old-labels.c',
  'hecto-program.c',
  'hecto-project.c',
  'hecto-recording.c',
  'hecto-ring-intervals.c',
  'hecto-runner.c',
  'hecto-tuner.c',
  'hecto-tuning-space.c',
  'hecto-tuning-text.c',
)

record_deps = [report_dep]

record_dep = declare_dependency(
  link_with: static_library('hecto-record', record_sources,
    c_pch: pch['gio'],
    include_directories: includes,
    dependencies: record_deps,
  ),
  include_directories: includes,
  dependencies: record_deps,
)
