executable('hectograph-bench-frame', 'frame.c',
  dependencies: render_dep,
  build_by_default: false,
)

executable('hectograph-bench-bands', 'bands.c',
  dependencies: analysis_dep,
  build_by_default: false,
)

executable('hectograph-bench-search', 'search.c',
  dependencies: model_dep,
  build_by_default: false,
)

executable('hectograph-bench-generate', 'generate.c',
  dependencies: model_dep,
  build_by_default: false,
)

executable('hectograph-bench-floor', 'workloads/floor.c',
  c_args: '-w',
  dependencies: threads_dep,
  build_by_default: false,
)

executable('hectograph-bench-follow', 'follow.c',
  dependencies: render_dep,
  build_by_default: false,
)
