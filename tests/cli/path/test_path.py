"""`path` on real logs, whole and incomplete."""

from harness import FIXTURES, CliTest


class PathTest(CliTest):
    def test_a_thread_that_the_exit_ends_is_not_waited_for(self):
        log = FIXTURES.parent.parent / "docs/examples/requests-fixed.eventlog.xz"
        labels = [row["label"] for row in self.ask("path", log)["totals"]]
        self.assertRegex(labels[0], "^worker")

    def test_the_steps_cover_the_log(self):
        for name in "ghc9.0-server", "ghc9.0-sparks-full", "cut-mid-event", "socket-late":
            log = FIXTURES / f"{name}.eventlog"
            summary, path = self.ask("summary", log), self.ask("path", log)
            edges = [summary["first_ns"], *(step["to_ns"] for step in path["steps"])]
            self.assertEqual([step["from_ns"] for step in path["steps"]], edges[:-1], name)
            self.assertEqual(edges, sorted(set(edges)), name)
            self.assertEqual(edges[-1], summary["last_ns"], name)
            self.assertEqual(sum(row["total_ns"] for row in path["totals"]), path["length_ns"])

    def test_it_ends_on_the_thread_that_is_asked_for(self):
        log = FIXTURES / "ghc9.0-server.eventlog"
        worker = next(t for t in self.ask("threads", log)["threads"] if t["label"] == "worker 3")
        steps = self.ask("path", log, f"--thread={worker['id']}", "--to=40ms")["steps"]
        self.assertEqual((steps[-1]["thread"], steps[-1]["to_ns"]), (worker["id"], 40_000_000))
        self.assertGreater(len({step["thread"] for step in steps}), 2)
        self.run_cli("path", log, "--thread=99999", status=1)
        self.run_cli("path", log, "--thread=main", status=2)

    def test_a_log_without_threads_says_how_to_record_them(self):
        log = FIXTURES / "heap/ghc9.0-leak-hc.eventlog.xz"
        for command in "path", "scaling":
            self.assertIn("+RTS -l", self.run_cli(command, log).stdout)
