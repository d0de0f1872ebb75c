test_log_dep = declare_dependency(
  link_with: static_library('hecto-test-log', 'hecto-test-log.c', 'hecto-test-model.c', dependencies: model_dep),
  dependencies: model_dep,
)

# test-NAME.c, and the highest layer that it needs.
unit_tests = {
  'bands': analysis_dep,
  'bookmarks': model_dep,
  'censuses': model_dep,
  'choices': render_dep,
  'csv': render_dep,
  'cut': analysis_dep,
  'damage': model_dep,
  'decoder': model_dep,
  'derived': analysis_dep,
  'event-list': model_dep,
  'follower': render_dep,
  'gauge': model_dep,
  'gc-tracks': render_dep,
  'heap-track': render_dep,
  'histogram': analysis_dep,
  'hp': render_dep,
  'interval-split': analysis_dep,
  'interval-track': render_dep,
  'intervals': analysis_dep,
  'lane': render_dep,
  'lives': analysis_dep,
  'memory-tracks': render_dep,
  'output': model_dep,
  'parallel': model_dep,
  'perf': render_dep,
  'pieces': model_dep,
  'races': analysis_dep,
  'profile': render_dep,
  'render': render_dep,
  'findings': render_dep,
  'script': analysis_dep,
  'sheet': render_dep,
  'series': model_dep,
  'spark-tracks': render_dep,
  'thread-tracks': render_dep,
  'thread-cases': analysis_dep,
}

if get_option('gui')
  unit_tests += {'name-link': app_dep, 'pacer': app_dep, 'session': app_dep}
endif

foreach name, layer : unit_tests
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: [test_log_dep, layer]),
    env: {'G_TEST_SRCDIR': meson.current_source_dir(), 'LC_ALL': 'C.UTF-8'},
    suite: 'unit',
    timeout: 300,
  )
endforeach

# Debian's PyGObject belongs to the system's Python, which need not be the first on the path.
system_python = find_program('/usr/bin/python3', 'python3')

subdir('cli')
subdir('fuzz')
if get_option('gui')
  subdir('window')
endif
