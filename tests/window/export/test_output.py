"""The window writes over no log that it has open, and treats files as the command line does."""

import gzip
import os
import unittest
from pathlib import Path

from harness import Application, Desktop, wait_until

PROGRAM = Path(os.environ["HECTOGRAPH"])
FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
CONTENT = (FIXTURES / "ghc9.0-server.eventlog").read_bytes()
ACTIONS = "export-table-to", "save-selection-to", "export-to"


class OutputTest(unittest.TestCase):
    def test_open_logs_are_spared_and_other_files_replaced(self) -> None:
        desktop = self.enterContext(Desktop())
        # With this extension, a picture may be written to each of them too.
        logs = before, after, other = [desktop.home / f"{name}.svg" for name in "abc"]
        for log in logs:
            log.write_bytes(CONTENT)
        application = Application(desktop, PROGRAM, "--compare", before, after)
        self.addCleanup(application.quit)
        window = application.window()
        window.wait_for("compared-with", before.as_uri())
        desktop.run(PROGRAM, other)
        application.window(2).wait_for("status", "ready")
        window.activate("details-page", "s", "summary")
        window.activate("selection", "(tt)", (30_000_000, 50_000_000))
        window.settle()

        for action in ACTIONS:
            link, target = desktop.home / f"{action}.svg", desktop.home / action
            target.touch(0o600)
            link.symlink_to(target)
            for path in *logs, link:
                window.activate(action, "s", str(path))
            wait_until(target.read_bytes)
            self.assertTrue(link.is_symlink())
            self.assertEqual(target.stat().st_mode & 0o777, 0o600)

        packed, plain = desktop.home / "slice.eventlog.gz", desktop.home / "save-selection-to"
        window.activate("save-selection-to", "s", str(packed))
        wait_until(packed.exists)
        self.assertEqual(gzip.decompress(packed.read_bytes()), plain.read_bytes())

        # The program finishes every write before it ends.
        application.quit()
        for log in logs:
            self.assertTrue(log.read_bytes() == CONTENT, log.name)

    def test_the_report_has_the_comparison_and_the_bookmarks(self) -> None:
        desktop = self.enterContext(Desktop())
        before, after = FIXTURES / "ghc9.10-server.eventlog", FIXTURES / "ghc9.0-server.eventlog"
        application = Application(desktop, PROGRAM, "--compare", before, after)
        self.addCleanup(application.quit)
        window = application.window()
        window.wait_for("compared-with", before.as_uri())
        window.activate("cursor", "x", 40_000_000)
        window.activate("add-bookmark")
        ((_, *bookmark),) = wait_until(lambda: window.state("bookmarks"))
        (name,) = (field for field in bookmark if isinstance(field, str))

        report = desktop.home / "report.html"
        window.activate("export-report-to", "s", str(report))
        wait_until(report.exists)
        self.assertIn(f"Before: {before.name}", report.read_text())
        self.assertIn(f">{name}<", report.read_text())

        # A click on a finding selects its range, which must not narrow the report.
        window.activate("selection", "(tt)", (30_000_000, 50_000_000))
        again = desktop.home / "again.html"
        window.activate("export-report-to", "s", str(again))
        wait_until(again.exists)
        self.assertTrue(again.read_text() == report.read_text(), "The reports differ")


if __name__ == "__main__":
    unittest.main()
