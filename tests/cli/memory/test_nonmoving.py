"""The non-moving collector's syncs against what the runtime printed for `+RTS -s`."""

import re

from harness import FIXTURES, CliTest


class NonmovingTest(CliTest):
    def test_syncs_equal_the_runtimes(self):
        reports = sorted((FIXTURES / "nonmoving").glob("*.stats"))
        self.assertTrue(reports)
        for report in reports:
            with self.subTest(report.name):
                [(count, *times)] = re.findall(
                    r"(\d+) syncs, +(\S+)s +(\S+)s +(\S+)s", report.read_text()
                )
                sync = self.ask("summary", report.with_suffix(".eventlog.xz"))["nonmoving"]["sync"]
                total, longest = sync["total_ns"] / 1e9, sync["max_ns"] / 1e9
                self.assertEqual(
                    [f"{total:.3f}", f"{total / int(count):.4f}", f"{longest:.4f}"], times
                )
                # The runtime also counts the collection at exit, which has no sync.
                self.assertEqual(sync["count"], int(count) - 1)

    def test_other_logs_have_no_such_key(self):
        self.assertNotIn("nonmoving", self.ask("summary", FIXTURES / "ghc9.0-server.eventlog"))
