"""`compare --repeated` judges medians, and only where the runs of the two sides lie apart."""

from harness import FIXTURES, CliTest

LOGS = [FIXTURES / "ghc9.0-server.eventlog", FIXTURES / "ghc9.10-server.eventlog"]


class RepeatedTest(CliTest):
    def test_a_gate_trips_only_on_a_change_that_all_runs_show(self):
        fast, slow = sorted(LOGS, key=lambda log: self.ask("summary", log)["elapsed_ns"])
        gate = "compare", "--fail-if=elapsed_ns>+1%"
        self.run_cli(*gate, fast, slow, status=3)
        self.run_cli(*gate, "--repeated", fast, fast, fast, slow, slow, slow, status=3)
        self.run_cli(*gate, "--repeated", fast, fast, fast, slow, fast, fast)
        done = self.run_cli(*gate, "--repeated", fast, fast, slow, slow, slow, fast)
        self.assertIn("overlap", done.stderr)
        self.run_cli(*gate, "--repeated", fast, fast, slow, slow, status=2)
