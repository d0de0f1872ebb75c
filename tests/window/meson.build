foreach name : ['bookmarks', 'details', 'events', 'heap_tab', 'heap_track', 'timeline', 'window']
  test('window-' + name, system_python,
    args: ['-B', files('test_' + name + '.py')],
    # GTK leaks in its recent files and file chooser, with stacks too vague to suppress.
    env: {'ASAN_OPTIONS': 'detect_leaks=0', 'HECTOGRAPH': hectograph.full_path(), 'HECTOGRAPH_CLI': cli.full_path()},
    depends: [hectograph, cli],
    suite: 'window',
    timeout: 300,
  )
endforeach

test('window-long-list', system_python,
  args: ['-B', files('on_desktop.py'), executable('test-long-list', 'test-long-list.c', dependencies: app_dep)],
  env: {'ASAN_OPTIONS': 'detect_leaks=0'},
  suite: 'window',
  timeout: 300,
)
