test('render',
  executable('test-render', 'test-render.c', dependencies: render_dep),
  env: {'G_TEST_SRCDIR': meson.current_source_dir()},
)

test('session', executable('test-session', 'test-session.c', dependencies: app_dep))
