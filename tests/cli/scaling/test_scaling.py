"""`scaling` on real logs, and the pictures of the three views that say why a run was slow."""

from harness import FIXTURES, CliTest


class ScalingTest(CliTest):
    def test_predictions_lie_within_what_is_possible(self):
        for name in "ghc9.0-server", "ghc9.0-sparks-full", "ghc9.0-sparks-sampled", "cut-mid-event":
            log = FIXTURES / f"{name}.eventlog"
            whole = self.ask("scaling", log)
            if whole["unknown_ns"] == 0:
                self.assertEqual(whole["work_ns"], self.ask("summary", log)["running_ns"], name)
            for row in whole, *whole["phases"]:
                times = [at["elapsed_ns"] for at in row["cores"]] + [row["span_ns"]]
                self.assertEqual(times, sorted(times, reverse=True), name)
                self.assertLessEqual(row["span_ns"], row["measured_ns"], name)
                for at in row["cores"]:
                    least = row["work_ns"] // at["cores"] + row["pause_ns"] + row["unknown_ns"]
                    self.assertLessEqual(least, at["elapsed_ns"], name)
                    self.assertLessEqual(at["elapsed_ns"], at["upper_ns"], name)

    def test_a_finding_says_what_more_cores_would_give(self):
        log = FIXTURES / "ghc9.0-sparks-full.eventlog"
        milliseconds = self.ask("scaling", log)["cores"][3]["elapsed_ns"] / 1e6
        self.assertIn(
            f"With 8 cores it would take {milliseconds:.0f} ms at best",
            " ".join(finding["text"] for finding in self.ask("findings", log)["findings"]),
        )

    def test_a_finding_names_no_limit_between_wide_bounds(self):
        log = FIXTURES / "findings/serial-stretch.eventlog.xz"
        eight = self.ask("scaling", log)["cores"][3]
        self.assertGreater(eight["upper_ns"], 2 * eight["elapsed_ns"])
        self.assertNotIn("at best", self.ask("findings", log)["findings"][0]["text"])

    def test_each_view_has_a_picture(self):
        log = FIXTURES / "ghc9.0-server.eventlog"
        pictures = set()
        for view in "slowest", "path", "scaling", "threads":
            self.run_cli("export", log, "--view", view, "-o", "view.svg")
            pictures.add((self.folder / "view.svg").read_text())
        self.assertEqual(len(pictures), 4)
        self.run_cli("export", log, "--share=5%", "-o", "view.svg", status=2)
