render_sources = files(
  'hecto-activities.c',
  'hecto-activity-track.c',
  'hecto-axis.c',
  'hecto-canvas.c',
  'hecto-caption.c',
  'hecto-event-ticks.c',
  'hecto-export.c',
  'hecto-flags.c',
  'hecto-gaps.c',
  'hecto-lane-track.c',
  'hecto-legend.c',
  'hecto-note-track.c',
  'hecto-palette.c',
  'hecto-ruler.c',
  'hecto-shares.c',
  'hecto-spans.c',
  'hecto-stack.c',
  'hecto-timeline-body.c',
  'hecto-timeline-head.c',
  'hecto-timeline-overlay.c',
  'hecto-timeline-picture.c',
  'hecto-timeline.c',
  'hecto-tip.c',
  'hecto-track.c',
  'hecto-typesetter.c',
  'hecto-units.c',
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
