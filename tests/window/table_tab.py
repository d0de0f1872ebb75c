"""What the tests of the tabs that are tables have in common."""

import csv
import io
import itertools
import os
import unittest
from pathlib import Path

from harness import Application, Desktop, wait_until

PROGRAM = Path(os.environ["HECTOGRAPH"])
CLI = Path(os.environ["HECTOGRAPH_CLI"])
FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
SERVER = FIXTURES / "ghc9.0-server.eventlog"
ONLY_A_PROFILE = FIXTURES / "heap" / "ghc9.0-leak-hT.hp.xz"

TITLE_BAR = (400, 10)

Row = dict[str, str]


def parse(table: str) -> list[Row]:
    return list(csv.DictReader(io.StringIO(table)))


class TableTabTest(unittest.TestCase):
    """All tests of a class share one window."""

    exports = itertools.count()

    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop())
        application = Application(cls.desktop, PROGRAM, SERVER)
        cls.addClassCleanup(application.quit)
        cls.window = application.window()
        cls.window.focus(SERVER.name)

    def open_with(self, log: Path, states: dict[str, str]) -> None:
        self.log = log
        self.window.point(*TITLE_BAR)
        for action, state in states.items():
            self.window.activate(action, "s", state)
        self.window.activate("open-file", "s", str(log))
        self.window.wait_for("status", "ready")
        self.window.activate("clear-selection")

    def copy(self, action: str = "copy-details") -> str:
        self.window.activate(action)
        return self.desktop.read_clipboard()

    def export(self) -> str:
        path = self.desktop.home / f"{next(self.exports)}.csv"
        self.window.activate("export-table-to", "s", str(path))
        wait_until(path.exists)
        return path.read_text()

    def expect_command(self, *words: str) -> list[Row]:
        """Waits until the tab says what the command does, as text and as CSV."""
        command = CLI, *words, self.log
        expected = self.desktop.run_in_english(*command)
        wait_until(self.copy, lambda text: self.leave_out_extras(text) == expected, expected)
        table = self.export()
        self.assertEqual(table, self.desktop.run(*command, "--csv"))
        return parse(table)

    def leave_out_extras(self, text: str) -> str:
        return text

    def click(self, x: int, y: int) -> None:
        self.window.settle()
        self.window.point(x, y)
        self.desktop.xdotool("click", 1)
