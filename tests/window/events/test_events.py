"""The list of events, in the real window, against what the command line prints."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from harness import Application, Desktop, wait_until

PROGRAM = Path(os.environ["HECTOGRAPH"])
LOG = Path(__file__).resolve().parents[2] / "fixtures" / "ghc9.0-server.eventlog"


def show(*options: str) -> list[str]:
    text = subprocess.check_output([os.environ["HECTOGRAPH_CLI"], "show", LOG, *options])
    return text.decode().split("Events:\n")[1].splitlines()[:-1]


def time_of(line: str) -> int:
    return int(line.split(":")[0])


class EventsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop())
        cls.events = show()

    def setUp(self) -> None:
        application = Application(self.desktop, PROGRAM, LOG)
        self.addCleanup(application.quit)
        self.xdotool = self.desktop.xdotool
        self.window = application.window()
        self.window.wait_for("status", "ready")
        self.window.focus(LOG.name)
        self.window.settle()

    def copy_until(self, expected: list[str]) -> None:
        def copy() -> list[str]:
            self.xdotool("key", "ctrl+c")
            return self.desktop.read_clipboard().splitlines()

        wait_until(copy, lambda lines: lines == expected, f"the clipboard to hold {expected}")

    def test_list_and_cursor_follow_each_other(self) -> None:
        self.window.point(-150, 300)
        self.xdotool("click", 1, "key", "End")
        self.window.wait_for("cursor", time_of(self.events[-1]))
        self.xdotool("key", "Home", "Down", "shift+Down", "shift+Down")
        self.window.wait_for("cursor", time_of(self.events[3]))
        self.copy_until(self.events[1:4])

        self.window.activate("cursor", "x", time_of(self.events[9000]) - 1)
        self.copy_until([self.events[9000]])

    def test_another_program_can_paste_a_long_text(self) -> None:
        self.window.point(-150, 300)
        self.xdotool("click", 1, "key", "Home", "shift+End")
        self.window.wait_for("cursor", time_of(self.events[-1]))
        self.copy_until(self.events)

    def test_search_steps_through_the_matches_and_wraps(self) -> None:
        matches = [time_of(line) for line in self.events if "START database" in line]
        self.xdotool("key", "ctrl+f", "type", "start data")
        self.window.wait_for("match-count", len(matches))
        for key, index in ("Return", 0), ("Return", 1), ("shift+Return", 0), ("ctrl+shift+g", -1):
            self.xdotool("key", key)
            self.window.wait_for("cursor", matches[index])

    def test_regular_expression_and_filters(self) -> None:
        pattern = "thread 1[01]$"
        self.xdotool("key", "ctrl+f", "type", pattern)
        self.xdotool("key", "Tab", "space")
        self.window.wait_for("match-count", sum(bool(re.search(pattern, e)) for e in self.events))

        self.xdotool("key", "Tab", "Tab", "Tab", "space")
        self.window.settle()
        self.xdotool("type", "worker 5")
        self.xdotool("key", "Return")
        self.window.wait_for("match-count", len(show("--grep", pattern, "--thread", "10")))


if __name__ == "__main__":
    unittest.main()
