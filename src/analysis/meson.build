analysis_sources = files(
  'hecto-band-figures.c',
  'hecto-band-groups.c',
  'hecto-band-history.c',
  'hecto-band-order.c',
  'hecto-band-rank.c',
  'hecto-band-table.c',
  'hecto-derived.c',
  'hecto-heap-slice.c',
  'hecto-histogram.c',
  'hecto-interval-figures.c',
  'hecto-interval-matcher.c',
  'hecto-interval-pass.c',
  'hecto-intervals.c',
  'hecto-ledger-pass.c',
  'hecto-ledger.c',
  'hecto-marker-filter.c',
  'hecto-members.c',
  'hecto-open-starts.c',
  'hecto-script-lexer.c',
  'hecto-script.c',
  'hecto-sheet.c',
  'hecto-spark-durations.c',
  'hecto-summary.c',
  'hecto-tape.c',
  'hecto-trend.c',
)

analysis_deps = [model_dep, math_dep]

analysis_dep = declare_dependency(
  link_with: static_library('hecto-analysis', analysis_sources,
    include_directories: includes,
    dependencies: analysis_deps,
  ),
  include_directories: includes,
  dependencies: analysis_deps,
)
