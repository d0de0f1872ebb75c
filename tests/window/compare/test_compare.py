"""Two runs in the real window. HECTOGRAPH names the program, and HECTOGRAPH_CLI the other one."""

import json
import os
import unittest
from pathlib import Path

from harness import Application, Desktop, wait_until

PROGRAM = Path(os.environ["HECTOGRAPH"])
CLI = Path(os.environ["HECTOGRAPH_CLI"])
FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
LONG = FIXTURES / "ghc9.0-server.eventlog"
SHORT = FIXTURES / "ghc9.10-server.eventlog"
MARKER = 'batch 2 <λ & "π">'

# A row of pixels in the tracks of each.
BEFORE_Y = 200
AFTER_Y = 440


def length(times: tuple[int, int]) -> int:
    return times[1] - times[0]


class CompareTest(unittest.TestCase):
    def span(self, log: Path) -> int:
        summary = json.loads(self.desktop.run(CLI, "summary", "--json", log))
        return summary["last_ns"] - summary["first_ns"]

    def picture_height(self, name: str) -> int:
        path = self.desktop.home / name
        self.window.activate("export-to", "s", str(path))
        wait_until(path.exists)
        return int(self.desktop.run("identify", "-format", "%h", path))

    def assert_linked(self, x: int) -> None:
        """A drag in the run before selects what lies below it in the run after.

        Each call needs another `x`, or its click may count as the second of two.
        """
        self.window.activate("clear-selection")
        self.window.point(x, AFTER_Y)
        self.desktop.xdotool("click", 1)
        below = self.window.wait_for("cursor", lambda time: time >= 0)
        pixel = length(self.window.state("visible-range")) / 800
        self.window.drag((x, BEFORE_Y), (x + 200, BEFORE_Y))
        start, _ = self.window.wait_for("selection", lambda times: length(times) > 150 * pixel)
        self.assertAlmostEqual(start, below, delta=pixel)

    def test_a_comparison_from_start_to_end(self) -> None:
        self.desktop = self.enterContext(Desktop())
        log = self.desktop.home / "run.eventlog"
        log.write_bytes(SHORT.read_bytes())
        application = Application(self.desktop, PROGRAM, "--compare", LONG, log)
        self.addCleanup(application.quit)
        self.window = window = application.window()
        window.wait_for("compared-with", LONG.as_uri())
        window.focus(log.name)
        window.settle()

        # The longer run fits, and a drag means the same in both.
        at_start = window.state("visible-range")
        self.assertEqual(length(at_start), self.span(LONG))
        self.assert_linked(300)
        window.activate("align-at", "s", "absent")
        self.assertEqual(window.state("align-at"), "")
        window.activate("align-at", "s", MARKER)
        window.wait_for("align-at", MARKER)
        self.assertNotEqual(window.state("visible-range"), at_start)
        window.activate("zoom-in")
        self.assert_linked(320)

        # Swapping moves to the other run's clock, and back.
        view = window.state("visible-range")
        window.activate("swap-runs")
        window.wait_for("compared-with", log.as_uri())
        self.assertGreater(window.state("visible-range")[0], view[0])
        self.assertEqual(length(window.state("visible-range")), length(view))
        window.activate("swap-runs")
        window.wait_for("compared-with", LONG.as_uri())
        self.assertEqual(window.state("visible-range"), view)

        both = self.picture_height("both.png")
        window.activate("zoom-fit")
        window.activate("stop-comparing")
        window.wait_for("compared-with", "")
        self.assertEqual(length(window.state("visible-range")), self.span(SHORT))
        self.assertGreater(both, 1.5 * self.picture_height("one.png"))

        # A rerun overwrites the file, and the run before stays.
        self.assertFalse(window.is_enabled("compare-with-previous"))
        log.write_bytes(LONG.read_bytes())
        window.activate("reload")
        wait_until(lambda: window.is_enabled("compare-with-previous"))
        window.activate("compare-with-previous")
        window.wait_for("compared-with", log.as_uri())
        window.activate("swap-runs")
        window.activate("stop-comparing")
        window.wait_for("visible-range", lambda times: length(times) == self.span(SHORT))

        # Another log ends a comparison.
        window.activate("compare-with", "s", str(SHORT))
        window.wait_for("compared-with", SHORT.as_uri())
        window.activate("open-file", "s", str(LONG))
        window.wait_for("compared-with", "")


if __name__ == "__main__":
    unittest.main()
