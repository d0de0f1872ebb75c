# Debian's PyGObject belongs to the system's Python, which need not be the first on the path.
system_python = find_program('/usr/bin/python3', 'python3')

foreach name : ['timeline', 'window']
  test('window-' + name, system_python,
    args: ['-B', files('test_' + name + '.py')],
    env: {'HECTOGRAPH': hectograph.full_path()},
    depends: hectograph,
    suite: 'window',
    timeout: 300,
  )
endforeach
