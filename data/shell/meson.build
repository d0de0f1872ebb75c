# Man pages and completion come from each program's --help, so they list every command and option.
if not meson.can_run_host_binaries()
  warning('The programs cannot run here, so there will be no man pages or completion.')
  subdir_done()
endif

describe_usage = find_program('../../build-aux/describe-usage')

programs = [cli]
if get_option('gui')
  programs += hectograph
endif

shell_files = []
foreach program : programs
  name = program.name()
  command = [describe_usage, program, meson.project_version(), '@INPUT@', '@OUTPUT@']

  shell_files += custom_target(name + '-man',
    input: name + '.1.in',
    output: name + '.1',
    command: command,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
  foreach shell, spec : {
    'bash': [name + '.bash.in', name, 'bash-completion/completions'],
    'fish': ['completion.fish.in', name + '.fish', 'fish/vendor_completions.d'],
    'zsh': [name + '.zsh.in', '_' + name, 'zsh/site-functions'],
  }
    shell_files += custom_target(name + '-' + shell,
      input: spec[0],
      output: spec[1],
      command: command,
      install: true,
      install_dir: get_option('datadir') / spec[2],
    )
  endforeach
endforeach
