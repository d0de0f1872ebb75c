manual = custom_target(
  input: 'README.md',
  output: 'manual.html',
  depfile: 'manual.d',
  command: [find_program('../build-aux/make-manual'), '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
  install: true,
  install_dir: manual_dir,
)
