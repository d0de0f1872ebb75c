model_sources = files(
  'hecto-arena.c',
  'hecto-bookmark-store.c',
  'hecto-bookmark.c',
  'hecto-cap-builder.c',
  'hecto-cap-set.c',
  'hecto-chunk-scan.c',
  'hecto-digest.c',
  'hecto-event-cursor.c',
  'hecto-event-filter.c',
  'hecto-event-index.c',
  'hecto-event-list.c',
  'hecto-gauge.c',
  'hecto-lane-builder.c',
  'hecto-lane.c',
  'hecto-loader.c',
  'hecto-nonmoving.c',
  'hecto-parallel.c',
  'hecto-perf.c',
  'hecto-pipeline.c',
  'hecto-place-list.c',
  'hecto-process.c',
  'hecto-series.c',
  'hecto-spark-tree.c',
  'hecto-trace-builder.c',
  'hecto-trace.c',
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
