"""What a screen reader finds in the real window, and where the keyboard gets."""

import os
import re
import unittest
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from pathlib import Path

from gi.repository import GLib
from harness import Application, Desktop, wait_until
from screen_reader import Node, ScreenReader, State

PROGRAM = Path(os.environ["HECTOGRAPH"])
LOG = Path(__file__).resolve().parent.parent / "fixtures" / "ghc9.10-leak-hi.eventlog"

# Without a name of ours, GTK gives none or that of the widget's type.
NO_NAME = re.compile(r"$|(Gtk|Adw|Hecto)[A-Z]")
NO_ROLE = {"widget", "filler", "unknown", "invalid"}
SCROLLERS = {"group", "scroll pane", "generic"}  # the last is the one inside a status page
SECOND = 1_000_000_000


def walk_controls(root: Node) -> Iterator[Node]:
    """Those of hidden pages too."""
    if root.role == "combo box":
        yield root
        return
    children = root.children
    # GTK calls every scrolled window focusable. The walk by Tab finds those that ever are.
    if root.has(State.FOCUSABLE) and not (children and root.role in SCROLLERS and not root.name):
        yield root
    for child in children:
        yield from walk_controls(child)


def list_controls(root: Node) -> list[Node]:
    """Starts again if a list recycles a row during the walk."""

    def walk() -> list[Node]:
        with suppress(GLib.Error):
            return list(walk_controls(root))
        return []

    return wait_until(walk, what="an undisturbed walk")


def find_faults(controls: list[Node]) -> list[Node]:
    return [node for node in controls if NO_NAME.match(node.name) or node.role in NO_ROLE]


class AccessibilityTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop())
        cls.reader = ScreenReader(cls.desktop)
        application = Application(cls.desktop, PROGRAM, LOG)
        cls.addClassCleanup(application.quit)
        cls.window = application.window()
        cls.window.wait_for("status", "ready")
        cls.window.focus(LOG.name)
        cls.window.settle()
        cls.program = cls.reader.program()
        cls.controls = list_controls(cls.program)
        cls.timeline = cls.find("Timeline")

    @classmethod
    def find(cls, name: str, role: str = "") -> Node:
        (found,) = [n for n in cls.controls if n.name == name and role in ("", n.role)]
        return found

    def setUp(self) -> None:
        self.window.activate("sidebar-page", "s", "events")
        self.window.point(40, 90)
        self.desktop.xdotool("click", 1, "key", "Escape", "0", "mousemove", 0, 0)
        self.hear(self.timeline, "Up and Down choose a track")

    def settle(self) -> None:
        self.window.settle()

    def hear(self, node: Node, pattern: str) -> str:
        return wait_until(lambda: node.description, re.compile(pattern).search, repr(pattern))

    def press(self, *keys: str) -> str:
        """What the timeline says next."""
        before = self.timeline.description
        self.desktop.xdotool("key", *keys)
        return wait_until(lambda: self.timeline.description, lambda now: now != before, f"{keys}")

    def tab(self) -> Node:
        before = self.reader.focus()
        self.desktop.xdotool("key", "Tab")
        stop = wait_until(self.reader.focus, lambda now: now != before, f"Tab to leave {before}")
        assert stop is not None
        self.assertEqual(find_faults([stop]), [], f"after {before}")
        if stop.role.endswith(("button", "checkbox", "check box")):
            self.assertNotIn("_", stop.name, "a mnemonic is read out")
        return stop

    def tab_round(self) -> set[str]:
        """Presses Tab until the focus is back, and returns the names on its way."""
        stops = [self.tab()]
        while (stop := self.tab()) not in stops:
            stops.append(stop)
        self.assertEqual(stop, stops[0], "Tab is trapped")
        return {stop.name for stop in stops}

    def test_every_tab_has_named_controls_that_the_keyboard_reaches(self) -> None:
        tabs = [node for node in self.controls if node.role in ("tab", "page tab")]
        self.assertLessEqual({"Summary", "Heap", "Bookmarks"}, {tab.name for tab in tabs})
        switchers: dict[Node | None, list[Node]] = {}
        for tab in tabs:
            switchers.setdefault(tab.parent, []).append(tab)

        self.window.activate("durations-bar", "x", 2_000_000)
        reached: set[str] = set()
        for together in zip_longest(*switchers.values()):
            for tab in filter(None, together):
                tab.press()
                wait_until(partial(tab.has, State.SELECTED), what=f"{tab} to open")
            self.settle()
            reached |= self.tab_round()
        # This log has nothing for these, so they are in the menu.
        for page in ("intervals", "tags", "slowest", "profile", "ticky"):
            self.window.activate("details-page", "s", page)
            self.settle()
            self.tab_round()

        expected = {"Open", "Timeline", "Search Events", "Peak", "GC Pauses"}
        self.assertEqual(expected - reached, set())
        self.assertEqual(find_faults(list_controls(self.program)), [])

    def test_the_summary_has_tables(self) -> None:
        self.window.activate("details-page", "s", "summary")
        self.settle()
        table = self.reader.find("Time", "table")
        rows = [[(cell.role, cell.name) for cell in row.children] for row in table.children]
        self.assertEqual(rows[0][0], ("row header", "Elapsed"))
        self.assertRegex(" ".join(rows[0][1]), r"^(table )?cell 1\.94\ss$")

    def test_the_track_chooser_has_named_controls(self) -> None:
        self.window.activate("choose-tracks")
        self.settle()
        self.assertLessEqual({"Event Labels", "Memory"}, self.tab_round())
        self.desktop.xdotool("key", "Escape")
        self.settle()

    def test_the_list_says_the_event_at_the_cursor(self) -> None:
        self.window.activate("cursor", "x", SECOND)
        self.hear(self.find("Events", "list"), r"^GC idle\n1\.000659\d* s · Cap 0 · ")

    def test_the_timeline_says_what_is_at_the_cursor(self) -> None:
        self.window.activate("cursor", "x", SECOND)
        self.hear(self.timeline, r"(?s)^Cursor: 1\.0+ s\n.*Capability 0\n.*Running: ")
        self.assertRegex(self.press("ctrl+Down"), "^Capabilities, unfolded")
        self.assertRegex(self.press("Down"), r"(?s)^Capability 0\n.*Cursor: 1\.0+ s")
        self.assertRegex(self.press("ctrl+Right"), r"Cursor: 1\.03\d s")
        self.assertRegex(self.press("Down"), "^Memory, folded")
        self.assertRegex(self.press("space"), "^Memory, unfolded")
        self.assertRegex(self.press("Down"), "^Memory in use\n")
        self.assertRegex(self.press("Up"), "^Memory, unfolded")
        self.assertRegex(self.press("space"), "^Memory, folded")
        self.assertRegex(self.press("Up"), "^Capability 0\n|collection|[Tt]hread")

    def test_space_selects_what_is_at_the_cursor(self) -> None:
        self.window.activate("visible-range", "(tt)", (SECOND - 5_000_000, SECOND + 5_000_000))
        self.window.activate("cursor", "x", SECOND)
        self.hear(self.timeline, "^Cursor: ")
        self.desktop.xdotool("key", "ctrl+Down", "Down", "space")
        self.hear(self.timeline, "\nSelection: ")
        # From "starting GC" to "finished GC" in the list of events.
        start, end = self.window.state("selection")
        self.assertEqual((start // 1000, end // 1000), (998_681, 1_000_674))

    def test_bands_are_told_highlighted_and_isolated(self) -> None:
        self.window.activate("cursor", "x", SECOND)
        self.desktop.xdotool("key", *["ctrl+Down"] * 9)
        self.hear(self.timeline, "^Threads, folded")
        self.desktop.xdotool("key", "ctrl+Up")
        self.hear(self.timeline, "^Heap Profile, unfolded")
        self.press("Down")
        self.assertRegex(self.press("Down"), r"^: \(Leak\.hs:19:50\)\n3\.2\sMiB, 27% ")
        self.assertIn("\nSpace isolates it\n", self.timeline.description)
        first = self.window.wait_for("highlighted-bands", bool)
        self.desktop.xdotool("key", "space")
        self.window.wait_for("isolated-bands", first)
        self.desktop.xdotool("key", "Down")
        second = self.window.wait_for("highlighted-bands", lambda band: band not in ("", first))
        self.desktop.xdotool("key", "shift+space")
        self.window.wait_for("isolated-bands", lambda ids: set(ids.split(",")) == {first, second})
        self.desktop.xdotool("key", "Tab")
        self.window.wait_for("highlighted-bands", "")


if __name__ == "__main__":
    unittest.main()
