"""The commands that are not about the heap, given a .hp file."""

import lzma

from harness import FIXTURES, CliTest

PROFILE = FIXTURES / "heap" / "ghc9.0-leak-hc.hp.xz"


class HpTest(CliTest):
    def test_summary_names_the_clock(self):
        self.assertRegex(self.run_cli("summary", PROFILE).stdout, r"Mutator CPU time +507.ms")
        summary = self.ask("summary", PROFILE)
        self.assertEqual([summary[key] for key in ("state", "events")], ["complete", 0])

    def test_commands_on_events_refuse_it(self):
        for command in ["show"], ["histogram", "--of", "gc"]:
            done = self.run_cli(*command, PROFILE, status=1)
            self.assertIn("A .hp file has no events", done.stderr)
            self.assertEqual(done.stdout, "")

    def test_cut_file_under_another_name(self):
        text = lzma.decompress(PROFILE.read_bytes())
        cut = text[: text.index(b"END_SAMPLE 0.506628")]
        done = self.run_cli("summary", self.write("run.eventlog", cut), "--json")
        self.assertIn('"truncated"', done.stdout)
        self.assertIn(f"{cut.count(b'END_SAMPLE') - 1} whole censuses", done.stderr)
