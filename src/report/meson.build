report_sources = files(
  'hecto-recipes.c',
  'hecto-units.c',
  'analyze/hecto-analyze-svg.c',
  'analyze/hecto-analyze-text.c',
  'compare/hecto-change-text.c',
  'compare/hecto-changes-table.c',
  'compare/hecto-run-comparison.c',
  'convert/hecto-convert-chrome.c',
  'convert/hecto-convert-events.c',
  'convert/hecto-convert-speedscope.c',
  'convert/hecto-convert.c',
  'durations/hecto-histogram-tables.c',
  'findings/hecto-findings.c',
  'findings/hecto-next-steps.c',
  'findings/hecto-rule-words.c',
  'findings/hecto-rule.c',
  'findings/rules/hecto-gc-tally.c',
  'findings/rules/hecto-prediction-words.c',
  'findings/rules/hecto-rule-contention.c',
  'findings/rules/hecto-rule-forced-gc.c',
  'findings/rules/hecto-rule-foreign-calls.c',
  'findings/rules/hecto-rule-fragmentation.c',
  'findings/rules/hecto-rule-gc-heavy.c',
  'findings/rules/hecto-rule-gc-sync.c',
  'findings/rules/hecto-rule-heap-growth.c',
  'findings/rules/hecto-rule-idle-gc.c',
  'findings/rules/hecto-rule-long-pause.c',
  'findings/rules/hecto-rule-runnable-wait.c',
  'findings/rules/hecto-rule-serial-stretch.c',
  'findings/rules/hecto-rule-slow-intervals.c',
  'findings/rules/hecto-rule-spark-overflow.c',
  'findings/rules/hecto-rule-sparks-wasted.c',
  'findings/rules/hecto-rule-stack-growth.c',
  'findings/rules/hecto-rule-stuck-threads.c',
  'findings/rules/hecto-rule-thread-leak.c',
  'findings/rules/hecto-rule-tiny-sparks.c',
  'findings/rules/hecto-rule-uneven-sparks.c',
  'findings/rules/hecto-serial-stretches.c',
  'findings/rules/hecto-spark-losses.c',
  'findings/rules/hecto-waiting-threads.c',
  'heap/hecto-heap-description.c',
  'heap/hecto-no-census.c',
  'intervals/hecto-unmatched-table.c',
  'profile/hecto-profile-text.c',
  'source/hecto-annotated-file.c',
  'source/hecto-source-text.c',
  'sparks/hecto-sparks.c',
  'summary/hecto-process-tables.c',
  'summary/hecto-summary-tables.c',
  'table/hecto-csv.c',
  'table/hecto-table-output.c',
  'table/hecto-table-result.c',
  'table/hecto-table-type.c',
  'table/hecto-table.c',
  'threads/hecto-thread-names.c',
  'threads/hecto-thread-state-names.c',
)

# Each FOLDER/NAME is a table with a tab and a command, in the order of the tabs. The file
# FOLDER/hecto-NAME-table.c defines it as hecto_NAME_table.
tables = [
  'heap/heap',
  'threads/threads',
  'intervals/intervals',
  'intervals/tags',
  'slowest/slowest',
  'path/path',
  'scaling/scaling',
  'profile/profile',
  'profile/ticky',
  'source/annotate',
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
