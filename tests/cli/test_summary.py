"""`summary` against what the runtime itself printed for `+RTS -s`."""

import re

from harness import FIXTURES, CliTest


def number(pattern, text):
    return int(re.search(pattern, text).group(1).replace(",", ""))


class SummaryTest(CliTest):
    def test_figures_equal_the_runtimes(self):
        reports = sorted(FIXTURES.glob("*.stats"))
        self.assertTrue(reports)
        for report in reports:
            with self.subTest(report.name):
                stats = report.read_text()
                got = self.ask("summary", report.with_suffix(".eventlog"))
                self.assertEqual(got["allocated_bytes"], number(r"(\S+) bytes allocated", stats))
                self.assertEqual(got["copied_bytes"], number(r"(\S+) bytes copied", stats))
                self.assertEqual(
                    got["max_residency_bytes"], number(r"(\S+) bytes maximum residency", stats)
                )
                self.assertEqual(
                    [(row["collections"], f"{row['max_pause_ns'] / 1e9:.4f}") for row in got["gc"]],
                    [(int(n), s) for n, s in re.findall(r"(\d+) colls,.* (\S+)s\n", stats)],
                )
