"""`tune`, on a program whose pauses depend only on its flags, so that no test depends on time."""

import json

from harness import FIXTURES, CliTest
from stand_in import list_calls, make_program

LOGS = [FIXTURES / "ghc9.0-server.eventlog", FIXTURES / "ghc9.10-leak-hi.eventlog"]


class TuneTest(CliTest):
    def setUp(self):
        super().setUp()
        (self.short, _), (self.long, _) = self.pauses = sorted(
            ((log, self.find_longest_pause(log)) for log in LOGS), key=lambda pair: pair[1]
        )

    def find_longest_pause(self, log):
        return max(each["max_pause_ns"] for each in self.ask("summary", log)["gc"])

    def tune(self, cases, *options, status=0):
        script = f'case " $* " in {cases} *) cat "{self.long}" ;; esac > "$log"'
        command = make_program(self.folder, script, way="v")
        return self.run_cli(
            "tune", "--for=pauses", "--budget=200s", *options, "--", *command, status=status
        )

    def test_the_best_setting_is_confirmed_and_a_failing_one_is_dropped(self):
        cases = f'*" -A4m "*) cat "{self.short}" ;; *" -A64m "*) exit 1 ;;'
        done = self.tune(cases, "--json", "--keep=trials")
        answer = json.loads(done.stdout)
        self.assertIn("many times", done.stderr)
        self.assertEqual(answer["best"]["flags"], ["-A4m"])
        self.assertEqual(answer["best"]["max_pause_ns"], self.pauses[0][1])
        self.assertEqual(answer["default"]["max_pause_ns"], self.pauses[1][1])
        self.assertEqual([t["runs"] for t in answer["trials"] if t["flags"] == ["-A64m"]], [0])
        self.assertEqual(sum("-A64m" in call for call in list_calls(self.folder)), 1)
        self.assertEqual(
            self.find_longest_pause(self.folder / "trials/trial-0.eventlog"), self.pauses[1][1]
        )
        self.assertIn('"-with-rtsopts=-A4m"', self.tune(cases).stdout)

    def test_a_setting_that_was_only_lucky_does_not_win(self):
        is_early = '[ "$(grep -c -e -A4m calls)" -le 3 ]'
        cases = f'*" -A4m "*) {is_early} && cat "{self.short}" || cat "{self.long}" ;;'
        self.assertNotIn("best", json.loads(self.tune(cases, "--json").stdout))

    def test_only_flags_that_the_runtime_has_are_tried(self):
        self.assertNotIn("best", json.loads(self.tune("", "--json").stdout))
        flags = {word[:2] for call in list_calls(self.folder) for word in call}
        self.assertIn("-A", flags)
        self.assertFalse(flags & {"-N", "-q"})

    def test_a_program_that_fails_is_run_once(self):
        done = self.tune(f'*) cat "{self.long}"; exit 3 ;;', status=1)
        self.assertIn("status 3", done.stderr)
        self.assertEqual(len(list_calls(self.folder)), 1)
