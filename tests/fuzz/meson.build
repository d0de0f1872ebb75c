# fuzz-NAME.c, what only libFuzzer calls, and inputs that an ordinary build replays as a test.
fuzz_targets = {
  'eventlog': {
    'mutator': files('mutate-events.c'),
    'inputs': files(
      '../fixtures/ghc9.0-restarted.eventlog',
      '../fixtures/text-stays-text.eventlog',
      'inputs/censuses-without-bands.eventlog',
      'inputs/only-empty-censuses.eventlog',
    ),
  },
  'hp': {'inputs': files('inputs/extremes.hp')},
  'prof': {'inputs': files('../fixtures/source/orders.prof', '../fixtures/source/short.prof')},
  'messages': {'inputs': files('inputs/every-kind.messages')},
  'executable': {'inputs': files('inputs/info-tables.elf')},
  'script': {'inputs': files('inputs/every-form.script')},
}

fuzz_library = static_library('hecto-fuzz', 'hecto-fuzz.c', 'hecto-fuzz-passes.c',
  dependencies: render_dep,
)

foreach name, target : fuzz_targets
  is_fuzzer = get_option('fuzzers')
  program = executable('fuzz-' + name, 'fuzz-' + name + '.c',
    is_fuzzer ? target.get('mutator', []) : 'replay.c',
    link_with: fuzz_library,
    link_args: is_fuzzer ? '-fsanitize=fuzzer' : [],
    dependencies: [test_log_dep, render_dep],
  )
  test('fuzz-' + name, program, args: target['inputs'], suite: 'unit', timeout: 300)
endforeach

executable('shrink-log', 'shrink-log.c', dependencies: model_dep, build_by_default: false)
