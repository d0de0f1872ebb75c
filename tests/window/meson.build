# For each feature, the NAME of each FEATURE/test_NAME.py. Those in '.' belong to no one feature.
window_tests = {
  '.': ['accessibility', 'locale'],
  'bookmarks': ['bookmarks'],
  'compare': ['compare'],
  'details': ['details', 'tabs'],
  'events': ['events'],
  'export': ['cut', 'output'],
  'heap': ['heap_tab', 'heap_track'],
  'intervals': ['intervals_tab'],
  'profile': ['profile_tab'],
  'record': ['run_program'],
  'session': ['faults', 'live'],
  'slowest': ['why_slow'],
  'source': ['source'],
  'threads': ['thread_tracks', 'threads_tab'],
  'timeline': ['timeline'],
  'widgets': ['toasts'],
  'window': ['habits', 'navigation', 'window'],
}

foreach feature, names : window_tests
  foreach name : names
    test('window-' + name, system_python,
      args: ['-B', files(feature / 'test_' + name + '.py')],
      env: uninstalled_env + {
        # GTK leaks in its recent files and file chooser, with stacks too vague to suppress.
        'ASAN_OPTIONS': 'detect_leaks=0',
        'HECTOGRAPH': hectograph.full_path(),
        'HECTOGRAPH_CLI': cli.full_path(),
        'PYTHONPATH': meson.current_source_dir() + ':' + meson.project_source_root() / 'tests',
      },
      depends: [hectograph, cli, manual, translations],
      suite: 'window',
      # These take longest, and leave the cores to the others while they wait.
      priority: 1,
      timeout: 300,
    )
  endforeach
endforeach

test('window-random_input', system_python,
  args: ['-B', files('test_random_input.py'), '--seed', '1', '--seconds', '15'],
  env: uninstalled_env + {'ASAN_OPTIONS': 'detect_leaks=0', 'HECTOGRAPH': hectograph.full_path()},
  depends: hectograph,
  suite: 'window',
  timeout: 300,
)

foreach name, feature : {'held-back': 'details', 'leaks': 'window', 'long-list': 'table', 'shortcuts': 'window'}
  test('window-' + name, system_python,
    args: ['-B', files('on_desktop.py'),
      executable('test-' + name, feature / 'test-' + name + '.c', dependencies: [app_dep, test_log_dep]),
    ],
    env: uninstalled_env + {
      'ASAN_OPTIONS': 'detect_leaks=0',
      'G_TEST_SRCDIR': meson.project_source_root() / 'tests',
    },
    suite: 'window',
    timeout: 300,
  )
endforeach

# GtkBuilder finds a type by the name of its function, so all are linked and exported.
test('window-templates', system_python,
  args: ['-B', files('on_desktop.py'),
    executable('test-templates', 'test-templates.c', dependencies: app_dep, link_whole: app_library, export_dynamic: true),
  ],
  env: uninstalled_env + {'ASAN_OPTIONS': 'detect_leaks=0'},
  suite: 'window',
  timeout: 300,
)

test('window-install', system_python,
  args: ['-B', files('test_install.py')],
  env: {
    'ASAN_OPTIONS': 'detect_leaks=0',
    'HECTOGRAPH_BUILD': meson.project_build_root(),
    'HECTOGRAPH_PREFIX': get_option('prefix'),
  },
  depends: [hectograph, cli, desktop_file, metainfo, manual, mime_types, shell_files],
  suite: 'window',
  timeout: 300,
)
