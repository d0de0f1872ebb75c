base_sources = files(
  'containers/hecto-arena.c',
  'containers/hecto-id-set.c',
  'containers/hecto-paged-array.c',
  'containers/hecto-pool.c',
  'containers/hecto-radix-sort.c',
  'containers/hecto-series.c',
  'containers/hecto-spill.c',
  'containers/hecto-wavelet.c',
  'hecto-compressor.c',
  'hecto-error.c',
  'hecto-input-guard.c',
  'hecto-json-writer.c',
  'hecto-locale.c',
  'hecto-ordered-map.c',
  'hecto-output.c',
  'hecto-parallel.c',
  'hecto-platform.c',
  'hecto-search.c',
  'hecto-select.c',
  'hecto-temp-file.c',
  'hecto-text.c',
  'hecto-trend.c',
)

base_deps = [gio_dep, gio_unix_dep, archive_dep, math_dep, threads_dep]

# Only some systems have these. hecto-platform.c and hecto-temp-file.c work without them.
optional_symbols = {
  'FALLOC_FL_PUNCH_HOLE': 'fcntl.h',
  'F_SETSIG': 'fcntl.h',
  'M_MMAP_THRESHOLD': 'malloc.h',
  'malloc_trim': 'malloc.h',
  'MADV_HUGEPAGE': 'sys/mman.h',
  'MREMAP_DONTUNMAP': 'sys/mman.h',
  'O_TMPFILE': 'fcntl.h',
  'PR_SET_PDEATHSIG': 'sys/prctl.h',
  'pthread_cond_clockwait': 'pthread.h',
  'SOCK_CLOEXEC': 'sys/socket.h',
  'XATTR_NAME_POSIX_ACL_ACCESS': 'linux/xattr.h',
}

base_args = []
foreach symbol, header : optional_symbols
  if cc.has_header_symbol(header, symbol, args: '-D_GNU_SOURCE')
    base_args += '-DHAVE_' + symbol.to_upper()
  endif
endforeach
foreach member : ['st_mtim', 'st_mtimespec']
  if cc.has_member('struct stat', member, prefix: '#include <sys/stat.h>', args: '-D_GNU_SOURCE')
    base_args += '-DHAVE_' + member.to_upper()
  endif
endforeach

base_dep = declare_dependency(
  link_with: static_library('hecto-base', base_sources,
    c_args: base_args,
    c_pch: pch['gio'],
    include_directories: includes,
    dependencies: base_deps,
  ),
  include_directories: includes,
  dependencies: base_deps,
)
