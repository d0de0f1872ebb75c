"""`watch` saves the end of a stream when a bound is exceeded."""

from harness import FIXTURES, CliTest

LOG = FIXTURES / "ghc9.0-server.eventlog"


class WatchTest(CliTest):
    def watch(self, *options):
        """Returns the logs that were saved."""
        with LOG.open("rb") as stream:
            self.run_cli("watch", "-", *options, stdin=stream)
        return sorted(self.folder.glob("*.eventlog"))

    def test_only_the_last_stretch_is_saved(self):
        (saved,) = self.watch("--last=20ms")
        end = self.ask("summary", LOG)["elapsed_ns"]
        last = self.ask("summary", LOG, f"--from={end - 10_000_000}ns")
        kept = self.ask("summary", saved)
        self.assertGreaterEqual(kept["running_ns"], last["running_ns"])
        self.assertLess(kept["running_ns"], self.ask("summary", LOG)["running_ns"])

    def test_a_pause_must_exceed_its_bound(self):
        longest = max(each["max_pause_ns"] for each in self.ask("summary", LOG)["gc"])
        self.assertEqual(self.watch(f"--if-pause={longest}ns"), [])
        self.assertEqual(len(self.watch(f"--if-pause={longest - 1}ns")), 1)

    def test_an_interval_must_have_the_label(self):
        self.assertEqual(self.watch("--if-interval=1us", "--label=none"), [])
        self.assertTrue(self.watch("--if-interval=1us", "--label=cache"))
