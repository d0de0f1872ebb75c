"""`intervals`, its histogram and its picture, against the messages that `show` prints."""

import csv
import re
from collections import Counter

from harness import FIXTURES
from picture import PictureTest

SERVER = FIXTURES / "ghc9.0-server.eventlog"


class IntervalsTest(PictureTest):
    def test_the_default_picture_has_them_as_the_window_does(self):
        labels = [row["label"] for row in self.ask("intervals", SERVER)["intervals"]]
        text = self.read(SERVER)
        for word in "Unmatched end", *labels:
            self.assertIn(word, text)
        self.assertNotIn("Unmatched end", self.read(SERVER, "--hide", "intervals"))

    def test_every_message_is_accounted_for(self):
        text = self.run_cli("show", SERVER, "--kind", "message").stdout
        got = self.ask("intervals", SERVER)
        matched = Counter({row["label"]: row["count"] for row in got["intervals"]})
        self.assertGreater(len(matched), 1)
        for word, key in ("START", "unclosed"), ("STOP", "unopened"):
            loose = Counter({row["label"]: row[key] for row in got["unmatched"]})
            self.assertEqual(Counter(re.findall(f": {word} (.*)", text)), matched + loose)

    def test_csv_and_histogram_agree_with_json(self):
        call = "intervals", SERVER, "--sort", "name", "--reverse"
        labels = self.ask(*call)["intervals"]
        names = [row["label"] for row in labels]
        self.assertEqual(names, sorted(names, reverse=True))
        rows = csv.DictReader(self.run_cli(*call, "--csv").stdout.splitlines())
        for label, row in zip(labels, rows, strict=True):
            bars = self.ask("histogram", SERVER, "--of", "intervals", "--label", label["label"])
            for key in "count", "total_ns", "median_ns", "p99_ns", "max_ns":
                self.assertEqual((bars[key], int(row[key])), (label[key], label[key]))
        whole = self.ask("histogram", SERVER, "--of", "intervals")
        self.assertEqual(whole["count"], sum(row["count"] for row in labels))

    def test_prefixes_can_be_set(self):
        got = self.ask("intervals", SERVER, "--start", "START pa", "--stop", "STOP pa")
        self.assertEqual([row["label"] for row in got["intervals"]], ["rse"])
        self.run_cli("intervals", SERVER, "--start", "STOP ", status=2)

    def test_the_advice_has_the_prefixes_in_use(self):
        done = self.run_cli("intervals", SERVER, "--start", "in:", "--stop", "out:")
        self.assertIn('traceEventIO "in:name" and traceEventIO "out:name"', done.stdout)

    def test_an_unknown_label_is_refused(self):
        done = self.run_cli("histogram", SERVER, "--of", "intervals", "--label", "x", status=1)
        self.assertIn("“x”", done.stderr)
