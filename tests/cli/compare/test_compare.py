"""`compare`, against what the other commands say of each log."""

import lzma
import os

from harness import FIXTURES, CliTest

OLD = FIXTURES / "ghc9.0-server.eventlog"
NEW = FIXTURES / "ghc9.10-server.eventlog"
BY_TYPE = FIXTURES / "heap/ghc9.0-leak-hT.eventlog.xz"
BY_TABLE = FIXTURES / "ghc9.10-leak-hi.eventlog"
TIMED = FIXTURES / "profile/ghc9.0-leak-time.eventlog.xz"


class CompareTest(CliTest):
    def compare(self, *logs):
        return {row["key"]: row for row in self.ask("compare", *logs)["figures"]}

    def assert_no_change(self, before, after, topic):
        rows = self.compare(before, after).values()
        self.assertIn(topic, {row["topic"] for row in rows})
        self.assertEqual([row for row in rows if row["change"] != 0], [])

    def test_a_log_equals_itself(self):
        for log, topic in (OLD, "intervals"), (BY_TABLE, "heap"), (TIMED, "profile"):
            self.assert_no_change(log, log, topic)

    def test_each_side_equals_the_other_commands(self):
        got = self.compare(OLD, NEW)
        for side, log in ("before", OLD), ("after", NEW):
            summary = self.ask("summary", log)
            for key in "elapsed_ns", "running_ns", "allocated_bytes", "max_residency_bytes":
                self.assertEqual(got[key][side], summary[key])
            pauses = self.ask("histogram", log, "--of", "gc")
            self.assertEqual(got["durations.gc.p99_ns"][side], pauses["p99_ns"])
            self.assertEqual(got["gc.pause_ns"][side], pauses["total_ns"])
            for row in self.ask("intervals", log)["intervals"]:
                self.assertEqual(got[f"intervals.{row['label']}.median_ns"][side], row["median_ns"])

    def test_bands_match_across_packages_and_moved_source(self):
        data = lzma.decompress(BY_TYPE.read_bytes())
        self.assertIn(b"containers-0.6", data)
        upgraded = self.write("a", data.replace(b"containers-0.6", b"containers-0.7"))
        self.assert_no_change(BY_TYPE, upgraded, "heap")
        data = BY_TABLE.read_bytes()
        moved = self.write("b", data.replace(b"Leak.hs", b"Lake.hs"))
        self.assertNotEqual(moved.read_bytes(), data)
        self.assert_no_change(BY_TABLE, moved, "heap")

    def test_what_is_gone_is_0_and_what_is_unrecorded_is_left_out(self):
        renamed = self.write("a", OLD.read_bytes().replace(b" parse", b" parze"))
        got = self.compare(OLD, renamed)
        self.assertEqual(got["intervals.parse.count"]["change_percent"], -100)
        self.assertNotIn("after", got["intervals.parse.median_ns"])
        got = self.compare(BY_TYPE, OLD)
        (band,) = (b for b in self.ask("heap", BY_TYPE)["bands"] if b["label"].endswith("Visit"))
        self.assertEqual(got["heap.Main.Visit.peak_bytes"]["before"], max(band["bytes"]))
        self.assertNotIn("after", got["heap.Main.Visit.peak_bytes"])

    def test_another_breakdown_tells_nothing_of_a_band(self):
        got = self.compare(BY_TYPE, BY_TABLE)
        self.assertNotIn("after", got["heap.Main.Visit.peak_bytes"])
        self.assertIn("change", got["heap.peak_bytes"])

    def test_the_table_spares_the_reader(self):
        self.assertNotIn("Sparks", self.run_cli("compare", OLD, NEW).stdout)
        logs = (FIXTURES / f"findings/heap-growth{end}.eventlog.xz" for end in ("", "-fixed"))
        self.assertRegex(self.run_cli("compare", *logs).stdout, r"Main.Visit +Peak .* −99\.\d%")

    def test_the_runs_are_named_and_their_differences_told(self):
        logs = [FIXTURES / f"findings/gc-heavy{end}.eventlog.xz" for end in ("", "-fixed")]
        report, text = self.ask("compare", *logs), self.run_cli("compare", *logs).stdout
        self.assertEqual(report["warnings"], ["The flags differ: only the run after has -A32m."])
        self.assertEqual(report["before"]["own_findings"], ["gc-heavy"])
        self.assertEqual(report["after"]["own_findings"], [])
        for part in *(log.name for log in logs), "+RTS -A1m -l", *report["warnings"]:
            self.assertIn(part, text)
        self.assertIn("Found only in the run before: Much Time in Garbage Collection", text)
        self.assertIn(report["warnings"][0], self.run_cli("compare", *logs, "--csv").stderr)

    def test_other_compilers_and_profiling_are_warned_of(self):
        self.assertEqual(self.ask("compare", OLD, OLD)["warnings"], [])
        self.assertIn("The compilers differ", " ".join(self.ask("compare", OLD, NEW)["warnings"]))
        warnings = " ".join(self.ask("compare", TIMED, BY_TYPE)["warnings"])
        self.assertIn("Only the program before was built with -prof.", warnings)
        self.assertIn("Only the run after has a heap profile", warnings)

    def test_conditions(self):
        row = self.compare(OLD, NEW)["elapsed_ns"]
        after, change, percent = row["after"], row["change"], row["change_percent"]
        for condition, status in [
            (f"elapsed_ns>{percent - 0.1:+.2f}%", 3),
            (f"elapsed_ns>{percent + 0.1:+.2f}%", 0),
            (f"elapsed_ns < {percent + 0.1:+.2f}%", 3),
            (f"elapsed_ns>={change:+}", 3),
            (f"elapsed_ns>{change:+}ns", 0),
            (f"elapsed_ns>{after // 1000}us", 3),
            (f"elapsed_ns>{after // 1000 + 1}us", 0),
            ("sparks.created>+10%", 0),
            ("sparks.created>=+10%", 0),
            ("max_residency_bytes>1K", 3),
            ("elapsed>1", 1),
            ("elapsed_ns>10%", 2),
            ("elapsed_ns>1M", 2),
            ("elapsed_ns", 2),
        ]:
            with self.subTest(condition):
                self.run_cli("compare", OLD, NEW, "--fail-if", condition, status=status)

    def test_a_closed_pipe_keeps_the_verdict(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.run_cli("compare", OLD, NEW, "--fail-if", "elapsed_ns>1", stdout=writer, status=3)
