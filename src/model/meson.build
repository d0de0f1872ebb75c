model_sources = files(
)

model_deps = [eventlog_dep]

model_dep = declare_dependency(
  link_with: static_library('hecto-model', model_sources,
    include_directories: includes,
    dependencies: model_deps,
  ),
  include_directories: includes,
  dependencies: model_deps,
)
