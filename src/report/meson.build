report_sources = files(
  'hecto-recipes.c',
  'hecto-units.c',
  'analyze/hecto-analyze-svg.c',
  'analyze/hecto-analyze-text.c',
  'compare/hecto-change-text.c',
  'convert/hecto-convert-chrome.c',
  'convert/hecto-convert-events.c',
  'convert/hecto-convert-speedscope.c',
  'convert/hecto-convert.c',
  'durations/hecto-histogram-tables.c',
  'findings/hecto-finding-text.c',
  'findings/hecto-findings.c',
  'heap/hecto-band-tables.c',
  'heap/hecto-heap-description.c',
  'heap/hecto-no-census.c',
  'intervals/hecto-interval-tables.c',
  'profile/hecto-profile-tables.c',
  'profile/hecto-ticky-tables.c',
  'sparks/hecto-sparks.c',
  'summary/hecto-process-tables.c',
  'summary/hecto-summary-tables.c',
  'table/hecto-csv.c',
  'table/hecto-table.c',
  'threads/hecto-thread-state-names.c',
  'threads/hecto-thread-tables.c',
)

report_deps = [analysis_dep, edit_dep]

report_dep = declare_dependency(
  link_with: static_library('hecto-report', report_sources,
    c_pch: pch['gio'],
    include_directories: includes,
    dependencies: report_deps,
  ),
  include_directories: includes,
  dependencies: report_deps,
)
