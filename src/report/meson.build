report_sources = files(
  'hecto-recipes.c',
  'hecto-units.c',
  'analyze/hecto-analyze-svg.c',
  'analyze/hecto-analyze-text.c',
  'compare/hecto-change-text.c',
  'compare/hecto-changes-table.c',
  'convert/hecto-convert-chrome.c',
  'convert/hecto-convert-events.c',
  'convert/hecto-convert-speedscope.c',
  'convert/hecto-convert.c',
  'durations/hecto-histogram-tables.c',
  'findings/hecto-finding-text.c',
  'findings/hecto-findings.c',
  'findings/hecto-rule-words.c',
  'findings/hecto-rule.c',
  'findings/hecto-rules-gc.c',
  'findings/hecto-rules-memory.c',
  'findings/hecto-rules-serial.c',
  'findings/hecto-rules-sparks.c',
  'findings/hecto-rules-waiting.c',
  'findings/hecto-scheduler-samples.c',
  'heap/hecto-heap-description.c',
  'heap/hecto-no-census.c',
  'intervals/hecto-instance-tables.c',
  'profile/hecto-profile-text.c',
  'sparks/hecto-sparks.c',
  'summary/hecto-process-tables.c',
  'summary/hecto-summary-tables.c',
  'table/hecto-csv.c',
  'table/hecto-table-output.c',
  'table/hecto-table-result.c',
  'table/hecto-table-type.c',
  'table/hecto-table.c',
  'threads/hecto-thread-state-names.c',
)

# Each FOLDER/NAME is a table with a tab and a command, in the order of the tabs. The file
# FOLDER/hecto-NAME-table.c defines it as hecto_NAME_table.
tables = [
  'heap/heap',
  'threads/threads',
  'intervals/intervals',
  'profile/profile',
  'profile/ticky',
]

table_names = []
foreach table : tables
  parts = table.split('/')
  report_sources += files(parts[0] / 'hecto-@0@-table.c'.format(parts[1]))
  table_names += 'X (@0@)'.format(parts[1].underscorify())
endforeach

configure_file(
  output: 'hecto-table-names.h',
  configuration: {'HECTO_FOR_EACH_TABLE(X)': ' '.join(table_names)},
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
