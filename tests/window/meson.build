# Debian's PyGObject belongs to the system's Python, which need not be the first on the path.
test('window', find_program('/usr/bin/python3', 'python3'),
  args: ['-B', files('test_window.py')],
  env: {'HECTOGRAPH': hectograph.full_path()},
  depends: hectograph,
  suite: 'window',
  timeout: 300,
)
