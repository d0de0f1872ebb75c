foreach name : ['events', 'timeline', 'window']
  test('window-' + name, system_python,
    args: ['-B', files('test_' + name + '.py')],
    env: {'HECTOGRAPH': hectograph.full_path(), 'HECTOGRAPH_CLI': cli.full_path()},
    depends: [hectograph, cli],
    suite: 'window',
    timeout: 300,
  )
endforeach
