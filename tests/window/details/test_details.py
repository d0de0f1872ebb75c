"""The details pane in the real window, held against what the command line prints."""

import json
import os
import struct
import unittest
from pathlib import Path

from harness import Application, Desktop, wait_until

PROGRAM = Path(os.environ["HECTOGRAPH"])
CLI = Path(os.environ["HECTOGRAPH_CLI"])
LOG = Path(__file__).resolve().parents[2] / "fixtures" / "ghc9.0-server.eventlog"

CHART_MARGIN = (10, -60)

Span = tuple[int, int]


class DetailsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop())
        application = Application(cls.desktop, PROGRAM, LOG)
        cls.addClassCleanup(application.quit)
        cls.window = application.window()
        cls.window.wait_for("status", "ready")
        cls.window.focus(LOG.name)
        start, end = cls.window.state("visible-range")
        cls.part = (start + (end - start) // 3, end - (end - start) // 3)

    def setUp(self) -> None:
        self.window.activate("clear-selection")
        self.window.activate("details-page", "s", "durations")
        self.window.activate("durations-of", "s", "gc")
        self.window.activate("durations-by", "s", "time")
        self.window.activate("durations-bar", "x", -1)

    def ask(self, *command: str, span: Span | None = None) -> str:
        bounds = [f"--from={span[0]}ns", f"--to={span[1]}ns"] if span else []
        return self.desktop.run_in_english(CLI, *command, *bounds, LOG)

    def copy(self) -> str:
        self.window.activate("copy-details")
        return self.desktop.read_clipboard()

    def expect_text(self, *command: str, span: Span | None = None) -> str:
        expected = self.ask(*command, span=span)
        return wait_until(self.copy, lambda text: text == expected, expected)

    def show_pauses(self, span: Span | None = None) -> dict:
        if span:
            self.window.activate("selection", "(tt)", span)
        self.expect_text("histogram", "--of=gc", span=span)
        return json.loads(self.ask("histogram", "--of=gc", "--json", span=span))

    def test_selection_changes_both_tabs(self) -> None:
        tabs = {"summary": ["summary"], "durations": ["histogram", "--of=gc"]}
        for page, command in tabs.items():
            with self.subTest(page):
                self.window.activate("details-page", "s", page)
                whole = self.expect_text(*command)
                self.window.activate("selection", "(tt)", self.part)
                self.assertNotEqual(self.expect_text(*command, span=self.part), whole)
                self.window.activate("clear-selection")
                self.expect_text(*command)

    def test_ends_on_the_last_of_many_selections(self) -> None:
        start, end = self.part
        for step in range(50, 0, -1):
            self.window.activate("selection", "(tt)", (start, start + (end - start) // step))
        self.expect_text("histogram", "--of=gc", span=self.part)

    def test_each_source(self) -> None:
        for kind in "runs", "sparks", "gc":
            self.window.activate("durations-of", "s", kind)
            self.expect_text("histogram", f"--of={kind}")
        self.window.activate("durations-of", "s", "nonsense")
        self.assertEqual(self.window.state("durations-of"), "gc")

    def test_going_to_a_member_keeps_the_list(self) -> None:
        pauses = self.show_pauses(self.part)
        bar = pauses["buckets"][-1]["from_ns"]
        self.window.activate("durations-bar", "x", pauses["max_ns"])
        self.window.activate("go-to-member", "u", 0)

        cursor = self.window.state("cursor")
        there = json.loads(self.ask("histogram", "--of=gc", "--json", span=(cursor, cursor + 1)))
        self.assertEqual(there["total_ns"], pauses["max_ns"])
        start, end = self.window.state("visible-range")
        self.assertTrue(start < cursor and cursor + pauses["max_ns"] <= end)
        self.assertLess(end - start, 4 * pauses["max_ns"])
        self.assertEqual(self.window.state("selection"), self.part)
        self.assertEqual(self.window.state("durations-bar"), bar)

        self.window.activate("go-to-member", "u", 1000)
        self.assertEqual(self.window.state("cursor"), cursor)

    def test_keyboard_reaches_a_member(self) -> None:
        buckets = self.show_pauses()["buckets"]
        self.window.settle()
        self.window.point(*CHART_MARGIN)
        self.desktop.xdotool("click", 1, "key", "Right", "Right", "Return")
        self.window.wait_for("durations-bar", buckets[1]["from_ns"])

        self.window.settle()
        self.desktop.xdotool("key", "Tab", "Tab", "Return")
        first = self.window.wait_for("cursor", lambda cursor: cursor >= 0)
        self.desktop.xdotool("key", "Down", "Return")
        self.window.wait_for("cursor", lambda cursor: cursor != first)

    def test_export_follows_the_measure(self) -> None:
        self.show_pauses()
        pictures = set()
        for measure in "time", "count":
            path = self.desktop.home / f"{measure}.png"
            self.window.activate("durations-by", "s", measure)
            self.window.activate("export-details-to", "s", str(path))
            wait_until(path.exists)
            picture = path.read_bytes()
            self.assertEqual(struct.unpack(">II", picture[16:24]), (1400, 480))
            pictures.add(picture)
        self.assertEqual(len(pictures), 2)


if __name__ == "__main__":
    unittest.main()
