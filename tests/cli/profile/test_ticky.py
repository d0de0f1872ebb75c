"""`ticky`, against the samples that `show` prints."""

import csv
import re
from collections import defaultdict

from harness import FIXTURES, CliTest

LOG = FIXTURES / "profile/ghc9.10-leak-ticky.eventlog.xz"
KEYS = "entries", "allocated_bytes", "own_bytes"
SAMPLE = r"ticky counter sample (\d+): entry count: (\d+), (\d+) allocs, (\d+) allocd"


class TickyTest(CliTest):
    def test_rows_are_the_sums_of_the_samples(self):
        for limits in [], ["--from", "100ms", "--to", "500ms"]:
            want = defaultdict(lambda: [0, 0, 0])
            for counter, *figures in re.findall(SAMPLE, self.run_cli("show", LOG, *limits).stdout):
                want[int(counter)] = [a + int(b) for a, b in zip(want[int(counter)], figures)]
            rows = self.ask("ticky", LOG, *limits)["counters"]
            self.assertGreater(len(rows), 5)
            self.assertEqual({row["id"]: [row[key] for key in KEYS] for row in rows}, want)

    def test_the_largest_is_named_and_placed(self):
        top = self.ask("ticky", LOG)["counters"][0]
        self.assertEqual((top["name"][:3], top["location"]), ("go4", "Leak.hs:27:14-45"))

    def test_every_figure_sorts(self):
        for order, key in zip(("entries", "allocated", "own"), KEYS):
            text = self.run_cli("ticky", LOG, "--csv", "--sort", order, "--reverse").stdout
            figures = [int(row[key]) for row in csv.DictReader(text.splitlines())]
            self.assertEqual(figures, sorted(figures))
            self.assertLess(figures[0], figures[-1])

    def test_a_log_without_them_says_how_to_record_them(self):
        self.assertIn("-lT", self.run_cli("ticky", FIXTURES / "equal-times.eventlog").stdout)
