"""`histogram` in its three formats, against `summary` and the runtime's own report."""

import csv
import json
import re

from harness import FIXTURES, CliTest

SERVER = FIXTURES / "ghc9.0-server.eventlog"
SPARKS = FIXTURES / "ghc9.0-sparks-full.eventlog"


class HistogramTest(CliTest):
    def test_there_is_a_spark_for_each_that_the_runtime_converted(self):
        converted = re.search(r"(\d+) converted", SPARKS.with_suffix(".stats").read_text())
        got = self.ask("histogram", SPARKS, "--of", "sparks")
        self.assertEqual(got["count"], int(converted[1]))

    def test_pauses_and_runs_equal_the_summary(self):
        summary = self.ask("summary", SERVER)
        pauses = self.ask("histogram", SERVER, "--of", "gc")
        self.assertEqual(pauses["count"], sum(row["collections"] for row in summary["gc"]))
        self.assertEqual(pauses["total_ns"], sum(row["pause_ns"] for row in summary["gc"]))
        self.assertEqual(pauses["max_ns"], max(row["max_pause_ns"] for row in summary["gc"]))
        runs = self.ask("histogram", SERVER, "--of", "runs")
        self.assertEqual(runs["total_ns"], summary["running_ns"])

    def test_adjoining_ranges_add_up(self):
        whole, before, after = (
            self.ask("histogram", SPARKS, "--of", "sparks", *limit)
            for limit in ([], ["--to", "100ms"], ["--from", "100ms"])
        )
        for key in "count", "total_ns":
            self.assertGreater(min(before[key], after[key]), 0)
            self.assertEqual(before[key] + after[key], whole[key])

    def test_the_formats_agree(self):
        call = "histogram", SERVER, "--of", "runs"
        got = self.ask(*call)
        rows = csv.DictReader(self.run_cli(*call, "--csv").stdout.splitlines())
        self.assertEqual([{key: int(row[key]) for key in row} for row in rows], got["buckets"])
        text = self.run_cli(*call).stdout
        self.assertRegex(text, rf"Count +{got['count']}\n")
        self.assertEqual(
            [int(count) for count in re.findall(r"s +(\d+) +\S+%", text)],
            [bucket["count"] for bucket in got["buckets"]],
        )

    def test_an_empty_range_has_no_percentiles(self):
        self.assertEqual(
            self.ask("histogram", SERVER, "--of", "gc", "--from", "999s"),
            {"of": "gc", "count": 0, "total_ns": 0, "buckets": []},
        )

    def test_what_is_not_recorded_names_its_flag(self):
        call = "histogram", SERVER, "--of", "sparks"
        self.assertIn("-lf", self.run_cli(*call).stdout)
        done = self.run_cli(*call, "--json")
        self.assertIn("-lf", done.stderr)
        self.assertEqual(json.loads(done.stdout), {"of": "sparks"})

    def test_wrong_calls(self):
        for options in [], ["--of", "naps"], ["--of", "gc", "--json", "--csv"]:
            with self.subTest(options):
                self.assertEqual(self.run_cli("histogram", SERVER, *options, status=2).stdout, "")


class CensusTest(CliTest):
    def test_censuses_are_listed_apart_from_other_pauses(self):
        log = FIXTURES / "findings/censuses.eventlog.xz"
        in_summary = re.search(r"Heap censuses +([\d.]+ \w+)", self.run_cli("summary", log).stdout)
        text = self.run_cli("histogram", "--of", "gc", log).stdout
        self.assertIn("GC Pauses and Heap Censuses", text)
        self.assertRegex(text, f"In heap censuses +{in_summary[1]}")
        plain = self.run_cli("histogram", "--of", "gc", FIXTURES / "ghc9.0-server.eventlog")
        self.assertNotIn("ensus", plain.stdout)
