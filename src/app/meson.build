app_sources = files(
  'hecto-application.c',
  'hecto-band-cells.c',
  'hecto-band-listing.c',
  'hecto-bookmark-keeper.c',
  'hecto-bookmark-sidebar.c',
  'hecto-busy-view.c',
  'hecto-chart-style.c',
  'hecto-data-header.c',
  'hecto-data-layout.c',
  'hecto-data-row.c',
  'hecto-data-table.c',
  'hecto-details-page.c',
  'hecto-details-pane.c',
  'hecto-diagram-view.c',
  'hecto-document.c',
  'hecto-durations-page.c',
  'hecto-durations-panel.c',
  'hecto-event-jobs.c',
  'hecto-event-row.c',
  'hecto-event-sidebar.c',
  'hecto-event-view.c',
  'hecto-file-chooser.c',
  'hecto-file-name.c',
  'hecto-filter-bar.c',
  'hecto-heap-options.c',
  'hecto-heap-page.c',
  'hecto-hover-card.c',
  'hecto-long-list.c',
  'hecto-notice-bar.c',
  'hecto-outline.c',
  'hecto-picture-actions.c',
  'hecto-place-view.c',
  'hecto-preparer.c',
  'hecto-process-page.c',
  'hecto-recent-files.c',
  'hecto-session.c',
  'hecto-settings.c',
  'hecto-shorten.c',
  'hecto-summary-page.c',
  'hecto-table-card.c',
  'hecto-table-page.c',
  'hecto-tables-view.c',
  'hecto-timeline-view-keys.c',
  'hecto-timeline-view-pointer.c',
  'hecto-timeline-view.c',
  'hecto-toast.c',
  'hecto-track-chooser.c',
  'hecto-welcome-page.c',
  'hecto-window-actions.c',
  'hecto-window-bookmarks.c',
  'hecto-window-drop.c',
  'hecto-window-export.c',
  'hecto-window-layout.c',
  'hecto-window-load.c',
  'hecto-window.c',
  'hecto-worker.c',
)

# Calls that are newer than the oldest supported libraries cause a warning.
toolkit_dep = declare_dependency(
  dependencies: [
    dependency('gtk4', version: '>= 4.8'),
    dependency('libadwaita-1', version: '>= 1.2'),
  ],
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
)

app_deps = [render_dep, toolkit_dep]

app_library = static_library('hecto-app', app_sources,
  include_directories: includes,
  dependencies: app_deps,
)

# No symbol refers to the resources, so they would be left out of a static library.
app_dep = declare_dependency(
  link_with: app_library,
  sources: resources,
  include_directories: includes,
  dependencies: app_deps,
)

hectograph = executable('hectograph', 'main.c', compiled_schema,
  dependencies: app_dep,
  install: true,
)
