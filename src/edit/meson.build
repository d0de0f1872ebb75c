edit_sources = files(
  'hecto-census-merger.c',
  'hecto-copy.c',
  'hecto-cut-definitions.c',
  'hecto-cut-edges.c',
  'hecto-cut-live-threads.c',
  'hecto-cut.c',
  'hecto-merge.c',
  'hecto-trace-save.c',
)

edit_deps = [model_dep]

edit_dep = declare_dependency(
  link_with: static_library('hecto-edit', edit_sources,
    c_pch: pch['gio'],
    include_directories: includes,
    dependencies: edit_deps,
  ),
  include_directories: includes,
  dependencies: edit_deps,
)
