render_sources = files(
)

render_deps = [analysis_dep, pangocairo_dep]

render_dep = declare_dependency(
  link_with: static_library('hecto-render', render_sources,
    include_directories: includes,
    dependencies: render_deps,
  ),
  include_directories: includes,
  dependencies: render_deps,
)
