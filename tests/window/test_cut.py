"""Saving the selection as an eventlog."""

import os
import subprocess
import unittest
from pathlib import Path

from harness import Application, Desktop, wait_until

PROGRAM = Path(os.environ["HECTOGRAPH"])
CLI = os.environ["HECTOGRAPH_CLI"]
SERVER = Path(__file__).resolve().parent.parent / "fixtures/ghc9.0-server.eventlog"


class CutTest(unittest.TestCase):
    def test_saves_what_the_command_line_cuts(self) -> None:
        desktop = self.enterContext(Desktop())
        application = Application(desktop, PROGRAM, SERVER)
        self.addCleanup(application.quit)
        window = application.window()
        window.wait_for("status", "ready")
        self.assertFalse(window.is_enabled("save-selection"))
        window.activate("selection", "(tt)", (30_000_000, 50_000_000))
        self.assertTrue(window.is_enabled("save-selection"))

        for flags in [], ["--redact"]:
            saved, expected = desktop.home / f"saved{len(flags)}", desktop.home / "expected"
            cut = [CLI, "cut", "--from=30ms", "--to=50ms", *flags, "-o", expected, SERVER]
            subprocess.run(cut, check=True)
            window.activate("save-selection-to", "s", str(saved))
            wait_until(saved.exists, bool)
            self.assertEqual(saved.read_bytes(), expected.read_bytes())
            self.assertEqual(b"+RTS" in saved.read_bytes(), not flags)
            window.activate("redact")


if __name__ == "__main__":
    unittest.main()
