executable('hectograph-bench-frame', 'frame.c',
  dependencies: render_dep,
  build_by_default: false,
)
