foreach name : ['timeline', 'window']
  test('window-' + name, system_python,
    args: ['-B', files('test_' + name + '.py')],
    env: {'HECTOGRAPH': hectograph.full_path()},
    depends: hectograph,
    suite: 'window',
    timeout: 300,
  )
endforeach
