cli_sources = files(
  'hecto-analyze-options.c',
  'hecto-cli-io.c',
  'hecto-cli-meter.c',
  'hecto-cli-options.c',
  'hecto-command-analyze.c',
  'hecto-command-export.c',
  'hecto-command-heap.c',
  'hecto-command-histogram.c',
  'hecto-command-intervals.c',
  'hecto-command-show.c',
  'hecto-command-summary.c',
  'hecto-export-views.c',
  'hecto-heap-json.c',
  'hecto-json.c',
  'main.c',
)

cli = executable('hectograph-cli', cli_sources,
  dependencies: [render_dep, json_dep],
  install: true,
)
