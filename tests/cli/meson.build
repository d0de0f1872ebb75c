# For each feature, the NAME of each FEATURE/test_NAME.py. Those in '.' belong to no one feature.
cli_tests = {
  '.': ['recipes'],
  'analyze': ['analyze'],
  'capabilities': ['capability_time'],
  'compare': ['compare', 'compare_picture', 'repeated'],
  'convert': ['convert'],
  'durations': ['histogram', 'histogram_chart'],
  'edit': ['cut', 'merge'],
  'events': ['ghc_events', 'show', 'text'],
  'export': ['output'],
  'findings': ['findings'],
  'heap': ['bands', 'heap_chart', 'heap_manual', 'hp'],
  'html': ['report'],
  'input': ['faults', 'live'],
  'intervals': ['intervals'],
  'load': ['broken_files', 'continuity', 'limits'],
  'memory': ['memory', 'nonmoving'],
  'path': ['path'],
  'profile': ['flame_graph', 'prof_files', 'profile', 'ticky'],
  'record': ['record', 'tune', 'watch'],
  'scaling': ['scaling'],
  'slowest': ['slowest'],
  'source': ['annotate'],
  'sparks': ['sparks'],
  'summary': ['summary'],
  'threads': ['thread_chart', 'threads'],
}

foreach feature, names : cli_tests
  foreach name : names
    test('cli-' + name, system_python,
      args: ['-B', '-m', 'unittest', 'test_' + name],
      workdir: meson.current_source_dir() / feature,
      env: {
        'HECTOGRAPH_CLI': cli.full_path(),
        'HECTOGRAPH_SANITIZERS': get_option('b_sanitize'),
        'PYTHONPATH': meson.current_source_dir() + ':' + meson.project_source_root() / 'tests',
      },
      depends: cli,
      suite: 'cli',
      timeout: 300,
    )
  endforeach
endforeach
