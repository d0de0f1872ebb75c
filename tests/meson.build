test('render',
  executable('test-render', 'test-render.c', dependencies: render_dep),
  env: {'G_TEST_SRCDIR': meson.current_source_dir()},
)
