eventlog_sources = files(
)

eventlog_deps = [gio_dep, archive_dep, math_dep, threads_dep]

eventlog_dep = declare_dependency(
  link_with: static_library('hecto-eventlog', eventlog_sources,
    include_directories: includes,
    dependencies: eventlog_deps,
  ),
  include_directories: includes,
  dependencies: eventlog_deps,
)
