"""Bookmarks in the real window: by keyboard, across restarts, and between windows."""

import gzip
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import Application, Desktop, Window, wait_until

PROGRAM = Path(os.environ["HECTOGRAPH"])
FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
LOG = FIXTURES / "ghc9.0-server.eventlog"
INSTANT = (20_000_000, 20_000_000)
RANGE = (40_000_000, 60_000_000)


def marker_times() -> list[int]:
    command = [os.environ["HECTOGRAPH_CLI"], "show", str(LOG), "--kind", "marker"]
    lines = subprocess.check_output(command, text=True).split("Events:\n")[1].splitlines()
    return [int(line.split(":")[0]) for line in lines if line]


def expect(window: Window, *bookmarks: tuple[int, int, str]) -> list[str]:
    """Waits for exactly these, and returns their ids."""
    state = window.wait_for("bookmarks", lambda now: tuple(b[1:] for b in now) == bookmarks)
    return [bookmark[0] for bookmark in state]


def add(window: Window, place: tuple[int, int]) -> None:
    window.activate("cursor", "x", place[0])
    window.activate("selection", "(tt)", place)
    window.activate("add-bookmark")


class BookmarksTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop())
        cls.folder = cls.desktop.home / ".local/share/hectograph/bookmarks"

    def setUp(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self, *logs: Path) -> Window:
        self.application = Application(self.desktop, PROGRAM, *logs)
        self.addCleanup(lambda app: app.process.returncode is None and app.quit(), self.application)
        window = self.application.window()
        window.wait_for("status", "ready")
        return window

    def test_keyboard(self) -> None:
        window = self.start(LOG)
        window.focus(LOG.name)
        window.activate("selection", "(tt)", RANGE)
        self.desktop.xdotool("key", "ctrl+d")
        expect(window, (*RANGE, "Bookmark 1"))
        self.assertEqual(window.state("sidebar-page"), "bookmarks")

        window.settle()
        self.desktop.xdotool("type", "asked")
        self.desktop.xdotool("key", "Return")
        expect(window, (*RANGE, "asked"))

        wait_until(lambda: window.is_enabled("rename-selected-bookmark"))
        self.desktop.xdotool("key", "F2", "type", "<b>slow & odd")
        self.desktop.xdotool("key", "Return")
        named = expect(window, (*RANGE, "<b>slow & odd"))

        self.desktop.xdotool("key", "F2", "x", "Escape", "Return")
        window.wait_for("visible-range", RANGE)
        self.desktop.xdotool("key", "Delete")
        expect(window)
        self.desktop.xdotool("key", "ctrl+z")
        self.assertEqual(expect(window, (*RANGE, "<b>slow & odd")), named)

    def test_markers_are_listed_with_them(self) -> None:
        window = self.start(LOG)
        times = sorted([*marker_times(), INSTANT[0]])
        self.assertGreater(len(times), 2)
        add(window, INSTANT)
        window.wait_for("bookmark-rows", len(times))

        window.activate("clear-selection")
        for time in [*times, times[0]]:
            window.activate("next-bookmark")
            self.assertEqual(window.state("cursor"), time)
        window.activate("previous-bookmark")
        self.assertEqual(window.state("cursor"), times[-1])

        window.activate("search-bookmarks", "s", "BOOKM")
        window.wait_for("bookmark-rows", 1)

    def test_they_outlive_a_crash_a_quit_and_the_name_of_the_log(self) -> None:
        window = self.start(LOG)
        add(window, RANGE)
        expect(window, (*RANGE, "Bookmark 1"))
        self.application.process.kill()
        self.application.process.wait()

        packed = self.desktop.home / "renamed.gz"
        packed.write_bytes(gzip.compress(LOG.read_bytes()[:-1000], 1))
        add(self.start(packed), INSTANT)
        self.application.quit()

        window = self.start(LOG)
        window.activate("reload")
        window.wait_for("status", "ready")
        ids = expect(window, (*INSTANT, "Bookmark 2"), (*RANGE, "Bookmark 1"))
        window.activate("visible-range", "(tt)", (0, 1000))
        window.activate("go-to-bookmark", "s", ids[1])
        self.assertEqual(window.state("selection"), RANGE)
        start, end = window.state("visible-range")
        self.assertTrue(start <= RANGE[0] and RANGE[1] <= end)

        window.activate("open-file", "s", str(FIXTURES / "ghc9.0-sparks-sampled.eventlog"))
        expect(window)

    def test_windows_follow_each_other(self) -> None:
        first = self.start(LOG, Path(shutil.copy(LOG, self.desktop.home)))
        second = self.application.window(2)
        second.wait_for("status", "ready")
        add(first, INSTANT)
        (instant,) = expect(second, (*INSTANT, "Bookmark 1"))

        add(first, RANGE)
        second.activate("rename-bookmark", "(ss)", (instant, "mine"))
        for window in first, second:
            expect(window, (*INSTANT, "mine"), (*RANGE, "Bookmark 2"))

        second.activate("remove-bookmark", "s", instant)
        expect(first, (*RANGE, "Bookmark 2"))

    def test_a_newer_file_is_reported_and_left_alone(self) -> None:
        window = self.start(LOG)
        add(window, INSTANT)
        self.application.quit()
        (file,) = self.folder.glob("*.ini")
        newer = file.read_text().replace("Version=1", "Version=2")
        file.write_text(newer)

        window = self.start(LOG)
        window.wait_for("bookmark-problem", lambda text: "newer" in text and str(file) in text)
        self.assertEqual(window.state("sidebar-page"), "bookmarks")
        add(window, RANGE)
        self.application.quit()
        self.assertEqual(file.read_text(), newer)

    def test_exports_show_them(self) -> None:
        window = self.start(LOG)

        def count_pixels(name: str) -> int:
            """Of the bar under a range, in the light palette."""
            path = self.desktop.home / name
            window.activate("export-to", "s", str(path))
            wait_until(path.exists)
            colours = self.desktop.run("convert", path, "-format", "%c", "histogram:info:")
            return sum(int(c.split(":")[0]) for c in colours.splitlines() if "#B3182A" in c)

        self.assertEqual(count_pixels("without.png"), 0)
        add(window, RANGE)
        expect(window, (*RANGE, "Bookmark 1"))
        window.activate("clear-selection")
        self.assertGreater(count_pixels("with.png"), 100)


if __name__ == "__main__":
    unittest.main()
