# For each layer, the NAME of each LAYER/test-NAME.c.
unit_tests = {
  'base': [
    'json-writer',
    'output',
    'paged-array',
    'parallel',
    'series',
    'spill',
    'text',
  ],
  'eventlog': [
    'damage',
    'decoder',
    'pieces',
  ],
  'model': [
    'censuses',
    'event-list',
    'follower',
    'gauge',
    'lane',
    'prof',
    'races',
  ],
  'edit': [
    'cut',
    'event-table',
  ],
  'bookmarks': [
    'bookmarks',
  ],
  'analysis': [
    'causes',
    'scaling',
    'bands',
    'containers',
    'derived',
    'growth',
    'histogram',
    'intervals',
    'script',
    'shared-scan',
    'spans',
    'thread-cases',
    'thread-index',
  ],
  'report': [
    'analyze-report',
    'csv',
    'findings',
    'findings-parallel',
    'findings-threads',
    'recipes',
    'table',
  ],
  'render': [
    'background-reads',
    'gc-tracks',
    'heap-track',
    'hp',
    'interval-track',
    'memory-tracks',
    'perf',
    'profile',
    'render',
    'spark-tracks',
    'thread-tracks',
    'view-options',
  ],
}

if get_option('gui')
  unit_tests += {'app': [
    'highlight-sync',
    'pass-runner',
    'session',
    'session-controller',
    'update-throttle',
  ]}
endif

# The test of the JSON writer reads its output back with this parser.
json_dep = dependency('json-glib-1.0')

foreach layer, names : unit_tests
  foreach name : names
    test(name,
      executable('test-' + name, layer / 'test-' + name + '.c',
        dependencies: [test_log_dep, json_dep, layer == 'app' ? app_dep : render_dep],
      ),
      env: {'G_TEST_SRCDIR': meson.project_source_root() / 'tests', 'LC_ALL': 'C.UTF-8'},
      suite: 'unit',
      timeout: 300,
    )
  endforeach
endforeach

# This test reads its own executable, so it is built in both ways that a program can be.
foreach name, is_movable : {'executable': false, 'executable-pie': true}
  test(name,
    executable('test-' + name, 'model' / 'test-executable.c',
      c_args: '-DIS_POSITION_INDEPENDENT=@0@'.format(is_movable.to_int()),
      link_args: is_movable ? [] : '-no-pie',
      pie: is_movable,
      dependencies: test_log_dep,
    ),
    env: {'LC_ALL': 'C.UTF-8'},
    suite: 'unit',
  )
endforeach
