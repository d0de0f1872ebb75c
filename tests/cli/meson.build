cli_tests = [
  'analyze',
  'bands',
  'faults',
  'heap_chart',
  'heap_manual',
  'histogram_chart',
  'limits',
  'live',
  'memory',
  'nonmoving',
  'histogram',
  'hp',
  'intervals',
  'compare',
  'convert',
  'profile',
  'show',
  'sparks',
  'summary',
  'thread_chart',
  'threads',
]

foreach name : cli_tests
  test('cli-' + name, system_python,
    args: ['-B', '-m', 'unittest', 'test_' + name],
    workdir: meson.current_source_dir(),
    env: {'HECTOGRAPH_CLI': cli.full_path(), 'HECTOGRAPH_SANITIZERS': get_option('b_sanitize')},
    depends: cli,
    suite: 'cli',
    timeout: 300,
  )
endforeach
