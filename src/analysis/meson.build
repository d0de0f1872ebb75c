analysis_sources = files(
  'hecto-derived.c',
  'hecto-histogram.c',
  'hecto-members.c',
  'hecto-spark-durations.c',
  'hecto-summary.c',
)

analysis_deps = [model_dep]

analysis_dep = declare_dependency(
  link_with: static_library('hecto-analysis', analysis_sources,
    include_directories: includes,
    dependencies: analysis_deps,
  ),
  include_directories: includes,
  dependencies: analysis_deps,
)
