"""The timeline's mouse and key bindings, in the real window. HECTOGRAPH names the program."""

import os
import struct
import unittest
from pathlib import Path

from harness import Application, Desktop, wait_until

PROGRAM = Path(os.environ["HECTOGRAPH"])
LOG = Path(__file__).resolve().parents[2] / "fixtures" / "ghc9.0-server.eventlog"

OVERVIEW_Y = 66
TRACK_Y = 200
GUTTER_X = 40
LEFT, MIDDLE, RIGHT = 300, 450, 600
WHEEL_UP, WHEEL_DOWN, WHEEL_RIGHT = 4, 5, 7

Span = tuple[int, int]


def length(span: Span) -> int:
    return span[1] - span[0]


class TimelineTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop())
        application = Application(cls.desktop, PROGRAM, LOG)
        cls.addClassCleanup(application.quit)
        cls.window = application.window()
        cls.window.wait_for("status", "ready")
        cls.window.focus(LOG.name)
        cls.whole = cls.window.state("visible-range")
        cls.window.settle()

    def setUp(self) -> None:
        self.xdotool = self.desktop.xdotool
        third = length(self.whole) // 3
        self.view = (self.whole[0] + third, self.whole[1] - third)
        self.window.activate("visible-range", "(tt)", self.view)
        self.flush_input()

    def change(self, action: str, *command: object):
        """The state that an input leads to."""
        before = self.window.state(action)
        self.xdotool(*command)
        return self.window.wait_for(action, lambda state: state != before)

    def flush_input(self) -> None:
        """Returns when all earlier input has been handled, with no cursor and no selection."""
        self.change("cursor", "key", "ctrl+Right")
        self.change("cursor", "key", "Escape")

    def time_at(self, x: int) -> int:
        self.window.point(x, TRACK_Y)
        time = self.change("cursor", "click", 1)
        self.window.point(GUTTER_X, OVERVIEW_Y)
        self.xdotool("click", 1)  # so that the next click is not the second of two
        self.flush_input()
        return time

    def picture_height(self) -> int:
        self.flush_input()
        path = self.desktop.home / "view.png"
        path.unlink(missing_ok=True)
        self.window.activate("export-to", "s", str(path))
        wait_until(path.exists)
        return struct.unpack(">I", path.read_bytes()[20:24])[0]

    def test_keys_zoom(self) -> None:
        for key, factor in ("plus", 2), ("equal", 4), ("w", 8), ("minus", 4), ("s", 2):
            span = self.change("visible-range", "key", key)
            self.assertAlmostEqual(length(span), length(self.view) / factor, delta=4)
        self.assertEqual(self.change("visible-range", "key", "0"), self.whole)

    def test_keys_pan(self) -> None:
        for forth, back in ("Right", "Left"), ("d", "a"):
            self.assertGreater(self.change("visible-range", "key", forth)[0], self.view[0])
            self.assertEqual(self.change("visible-range", "key", back), self.view)
        self.assertEqual(self.change("visible-range", "key", "Home")[0], self.whole[0])
        self.assertEqual(self.change("visible-range", "key", "End")[1], self.whole[1])

    def test_key_centres_on_the_cursor_or_the_selection(self) -> None:
        self.assertFalse(self.window.is_enabled("go-to-cursor"))
        time = self.view[0] + 1000
        self.window.activate("cursor", "x", time)
        span = self.change("visible-range", "key", "c")
        self.assertEqual((sum(span) // 2, length(span)), (time, length(self.view)))
        self.window.activate("selection", "(tt)", self.view)
        self.assertEqual(self.change("visible-range", "key", "c"), self.view)

    def test_keys_select(self) -> None:
        start = self.change("cursor", "key", "ctrl+Left")
        one = self.change("selection", "key", "shift+Right")
        two = self.change("selection", "key", "shift+Right")
        self.assertEqual(two, (start, start + 2 * length(one)))
        self.assertEqual(self.change("selection", "key", "shift+Left"), one)
        self.assertEqual(self.change("visible-range", "key", "Return"), one)
        self.assertEqual(self.change("selection", "key", "Escape"), (0, 0))

    def test_wheel_zooms_about_the_pointer(self) -> None:
        time = self.time_at(LEFT)
        self.window.point(LEFT, TRACK_Y)
        span = self.change("visible-range", "keydown", "ctrl", "click", WHEEL_UP, "keyup", "ctrl")
        self.assertLess(length(span), length(self.view))
        self.assertAlmostEqual(self.time_at(LEFT), time, delta=3)

    def test_wheel_pans_only_sideways_or_with_shift(self) -> None:
        self.window.point(MIDDLE, TRACK_Y)
        self.assertGreater(self.change("visible-range", "click", WHEEL_RIGHT)[0], self.view[0])
        self.xdotool("click", WHEEL_DOWN, "click", WHEEL_UP)
        self.xdotool("keydown", "shift", "click", WHEEL_UP, "keyup", "shift")
        self.flush_input()
        self.assertEqual(self.window.state("visible-range"), self.view)

    def test_middle_drag_carries_the_tracks(self) -> None:
        time = self.time_at(LEFT)
        self.window.point(LEFT, TRACK_Y)
        self.xdotool("mousedown", 2)
        self.window.point(RIGHT, TRACK_Y)
        self.xdotool("mouseup", 2)
        self.assertAlmostEqual(self.time_at(RIGHT), time, delta=3)

    def test_drag_selects_and_moves_edges(self) -> None:
        left, middle, right = map(self.time_at, (LEFT, MIDDLE, RIGHT))
        self.window.drag((MIDDLE, TRACK_Y), (LEFT, TRACK_Y))
        self.window.wait_for("selection", (left, middle))
        self.window.drag((MIDDLE, TRACK_Y), (RIGHT, TRACK_Y))
        self.window.wait_for("selection", (left, right))
        self.window.point(MIDDLE + 50, TRACK_Y)
        self.xdotool("click", "--repeat", 2, "--delay", 10, 1)
        self.window.wait_for("visible-range", (left, right))

    def test_shift_click_selects_from_the_cursor(self) -> None:
        right = self.time_at(RIGHT)
        self.window.point(LEFT, TRACK_Y)
        left = self.change("cursor", "click", 1)
        self.window.point(RIGHT, TRACK_Y)
        self.xdotool("keydown", "shift", "click", 1, "keyup", "shift")
        self.window.wait_for("selection", (left, right))

    def test_overview(self) -> None:
        self.window.point(LEFT, OVERVIEW_Y)
        earlier = self.change("visible-range", "click", 1)
        self.assertLess(earlier[0], self.view[0])
        self.window.drag((LEFT, OVERVIEW_Y), (RIGHT, OVERVIEW_Y))
        self.flush_input()
        later = self.window.state("visible-range")
        self.assertGreater(later[0], earlier[0])
        self.assertEqual(length(later), length(self.view))

        self.change("visible-range", "key", "0")
        self.window.drag((LEFT, OVERVIEW_Y), (MIDDLE, OVERVIEW_Y))
        self.window.wait_for("visible-range", lambda span: length(span) < length(self.whole) / 2)

    def test_groups_fold_and_stay_folded_on_reload(self) -> None:
        unfolded = self.picture_height()
        self.xdotool("key", "Down", "space")
        folded = self.picture_height()
        self.assertLess(folded, unfolded)

        self.window.activate("reload")
        self.window.wait_for("status", "ready")
        self.assertEqual(self.picture_height(), folded)

        # The height of the head follows the font, so feel for the first heading.
        for y in range(OVERVIEW_Y + 30, TRACK_Y, 14):
            self.window.point(GUTTER_X, y)
            self.xdotool("click", 1)
            if self.picture_height() != folded:
                break
        self.assertEqual(self.picture_height(), unfolded)


if __name__ == "__main__":
    unittest.main()
