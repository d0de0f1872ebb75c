bookmarks_sources = files(
  'hecto-bookmark-store.c',
  'hecto-bookmark.c',
  'hecto-mark-list.c',
)

bookmarks_deps = [model_dep]

bookmarks_dep = declare_dependency(
  link_with: static_library('hecto-bookmarks', bookmarks_sources,
    c_pch: pch['gio'],
    include_directories: includes,
    dependencies: bookmarks_deps,
  ),
  include_directories: includes,
  dependencies: bookmarks_deps,
)
