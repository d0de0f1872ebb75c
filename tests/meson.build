test_log_dep = declare_dependency(
  link_with: static_library('hecto-test-log', 'support/hecto-test-log.c', 'support/hecto-test-model.c',
    dependencies: model_dep,
  ),
  include_directories: '.',
  dependencies: model_dep,
)

# Debian's PyGObject belongs to the system's Python, which need not be the first on the path.
system_python = find_program('/usr/bin/python3', 'python3')

subdir('unit')
subdir('cli')
subdir('fuzz')
if get_option('gui')
  subdir('window')
endif
