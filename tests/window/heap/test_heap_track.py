"""The heap chart's pointer, keys and controls, in the real window. HECTOGRAPH names the program."""

import os
import unittest
from pathlib import Path

from harness import Application, Desktop

PROGRAM = Path(os.environ["HECTOGRAPH"])

HEADER = 'JOB "demo"\nDATE "today"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n'
CENSUS = "BEGIN_SAMPLE {0}\nlarge\t600000\nsmall\t400000\nEND_SAMPLE {0}\n"

# The chart fills the timeline, with the small band in its upper part.
UPPER = (400, 190)
GUTTER = (40, 190)


class HeapTrackTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop())
        profile = cls.desktop.home / "demo.hp"
        profile.write_text(HEADER + "".join(map(CENSUS.format, ("0.0", "1.0", "2.0"))))
        application = Application(cls.desktop, PROGRAM, profile)
        cls.addClassCleanup(application.quit)
        cls.window = application.window()
        cls.window.wait_for("status", "ready")
        cls.window.focus(profile.name)
        cls.window.settle()

    def setUp(self) -> None:
        self.xdotool = self.desktop.xdotool
        self.window.activate("heap-form", "s", "stacked")
        self.window.activate("heap-bands", "u", 15)
        self.window.activate("heap-maximum", "d", 0.0)
        self.window.point(*GUTTER)

    def click(self) -> None:
        self.window.point(*UPPER)
        self.xdotool("click", 1)

    def test_pointing_highlights(self) -> None:
        # Beside where the last test clicked: going away and back within a frame is no motion.
        self.window.point(UPPER[0] + 10, UPPER[1])
        self.window.wait_for("highlighted-bands", "1")
        self.window.point(*GUTTER)
        self.window.wait_for("highlighted-bands", "")

    def test_click_isolates_until_a_click_or_escape(self) -> None:
        for restore in ("click", 1), ("key", "Escape"):
            self.click()
            self.window.wait_for("isolated-bands", "1")
            self.xdotool(*restore)
            self.window.wait_for("isolated-bands", "")

    def test_shift_click_removes_a_band_and_selects_nothing(self) -> None:
        self.window.activate("cursor", "x", 100)
        self.window.activate("isolated-bands", "s", "0,1")
        self.window.point(*UPPER)
        self.xdotool("keydown", "shift", "click", 1, "keyup", "shift")
        self.window.wait_for("isolated-bands", "0")
        self.assertEqual(self.window.state("selection"), (0, 0))
        self.window.activate("clear-selection")
        self.window.wait_for("isolated-bands", "")

    def test_values_that_make_no_sense_are_harmless(self) -> None:
        self.window.activate("heap-form", "s", "pie")
        self.window.activate("heap-maximum", "d", -1.0)
        self.assertEqual(self.window.state("heap-form"), "stacked")
        self.assertEqual(self.window.state("heap-maximum"), 0)

    def test_others_open(self) -> None:
        self.window.activate("heap-bands", "u", 1)
        self.click()
        self.window.wait_for("heap-skipped", 1)
        self.xdotool("key", "Escape")
        self.window.wait_for("heap-skipped", 0)

    def test_the_controls_work_by_keyboard(self) -> None:
        self.window.activate("choose-tracks")
        self.window.screenshot(self.desktop.home / "open.png")
        self.xdotool("key", "alt+r")
        self.window.wait_for("heap-form", "stream")
        self.xdotool("key", "alt+b", "Up")
        self.window.wait_for("heap-bands", 16)
        self.xdotool("key", "alt+a", "Up")
        self.window.wait_for("heap-maximum", 2.0**20)
        self.xdotool("key", "Escape")
        self.window.screenshot(self.desktop.home / "closed.png")


if __name__ == "__main__":
    unittest.main()
