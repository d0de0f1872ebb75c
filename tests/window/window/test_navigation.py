"""Finding one's way in the real window: history, keys, tabs, matches and small sizes."""

import os
import unittest
from pathlib import Path

from harness import Application, Desktop, wait_until
from screen_reader import ScreenReader
from table_tab import CLI, FIXTURES, PROGRAM, SERVER

PAUSE = FIXTURES / "findings/long-pause.eventlog.xz"
TABS = ["Summary", "Durations", "Threads", "Intervals", "Slowest", "Path", "Scaling", "Process"]
MATCH_COLOUR = "#D0189A"
FIRST_FINDING = (400, 680)
SUMMARY_TAB = (140, 556)


class NavigationTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop())
        cls.reader = ScreenReader(cls.desktop)

    def start(self, log: Path) -> None:
        application = Application(self.desktop, PROGRAM, log)
        self.addCleanup(application.quit)
        self.window = application.window()
        self.window.wait_for("status", "ready")
        self.window.focus(log.name)
        self.window.settle()

    def resize(self, width: int, height: int) -> None:
        self.desktop.xdotool("windowsize", "--sync", self.window.x_id, width, height)
        self.window.settle()

    def click(self, x: int, y: int, button: int = 1) -> None:
        self.window.point(x, y)
        self.desktop.xdotool("click", button)
        self.window.settle()

    def list_tabs(self) -> list[str]:
        bar = self.reader.find("Details", "tab list", "page tab list")
        return [tab.name for tab in bar.children]

    def get_place(self) -> list[object]:
        return [self.window.state(name) for name in ("visible-range", "selection", "details-page")]

    def test_back_and_forward(self) -> None:
        self.start(PAUSE)
        self.assertFalse(self.window.is_enabled("go-back"))
        first = self.get_place()
        self.click(*FIRST_FINDING)
        second = wait_until(self.get_place, lambda place: place != first)

        self.desktop.xdotool("key", "alt+Left")
        wait_until(self.get_place, lambda place: place == first)
        self.assertFalse(self.window.is_enabled("go-back"))
        self.click(400, 200, button=9)
        self.assertEqual(self.get_place(), second)

        self.click(400, 200, button=8)
        self.assertEqual(self.get_place(), first)
        # GTK 4.18 holds the pointer after any side button until the next click, or else warns.
        self.click(400, 200)
        self.window.activate("details-page", "s", "summary")
        self.assertFalse(self.window.is_enabled("go-forward"))
        self.window.activate("go-back")
        self.assertEqual(self.get_place(), first)

        self.window.activate("open-file", "s", str(SERVER))
        wait_until(lambda: self.window.state("visible-range") != first[0])
        self.window.wait_for("status", "ready")
        self.assertFalse(self.window.is_enabled("go-forward"))

    def test_keys_zoom_after_a_click_on_a_finding_or_a_tab(self) -> None:
        self.start(PAUSE)
        self.click(*FIRST_FINDING)
        selection = self.window.wait_for("selection", lambda span: span != (0, 0))
        self.desktop.xdotool("key", "Return")
        self.window.wait_for("visible-range", selection)

        self.click(*SUMMARY_TAB)
        self.assertEqual(self.window.state("details-page"), "summary")
        self.desktop.xdotool("key", "w")
        self.window.wait_for("visible-range", lambda span: span[0] > selection[0])
        self.desktop.xdotool("key", "Return")
        self.window.wait_for("visible-range", selection)

    def test_tabs_that_do_not_fit_go_to_the_menu(self) -> None:
        self.start(SERVER)
        self.resize(1280, 720)
        self.assertEqual(self.list_tabs()[1:], TABS)

        self.resize(360, 720)
        self.window.activate("details-page", "s", "scaling")
        self.window.settle()
        self.assertEqual(self.list_tabs()[-1], "Scaling")
        self.assertNotIn("Threads", self.list_tabs())

    def test_a_narrow_window_puts_the_sidebar_away_and_brings_it_back(self) -> None:
        self.start(SERVER)
        self.resize(360, 720)
        self.assertIn("360x720", self.desktop.xdotool("getwindowgeometry", self.window.x_id))
        self.window.wait_for("show-sidebar", False)
        self.window.activate("show-sidebar")
        self.window.settle()
        self.click(250, 400)
        self.assertGreater(self.window.state("cursor"), 0)
        self.window.activate("show-sidebar")
        self.resize(1200, 720)
        self.window.wait_for("show-sidebar", True)

    def test_the_list_starts_past_the_preamble(self) -> None:
        self.start(SERVER)
        events = self.reader.find("Events", "list")
        self.assertRegex(events.children[0].name, "^creating thread 1")

    def test_matches_are_marked_where_they_are(self) -> None:
        def find_marks() -> set[int]:
            path = self.desktop.home / "marks.png"
            self.window.screenshot(path)
            row = self.desktop.run("convert", path, "-crop", "940x1+125+109", "+repage", "txt:")
            return {int(line.split(",")[0]) for line in row.splitlines() if MATCH_COLOUR in line}

        self.start(SERVER)
        whole = self.window.state("visible-range")
        self.window.activate("search", "s", "START batch")
        self.window.wait_for("match-count", 3)
        marks = wait_until(find_marks)
        self.assertEqual(self.window.state("visible-range"), whole)

        shown = self.desktop.run(CLI, "show", "--grep=START batch", SERVER).split("Events:\n")[1]
        times = [int(line.split(":")[0]) for line in shown.splitlines() if line]
        starts = sorted(x for x in marks if x - 1 not in marks)
        self.assertEqual(len(starts), len(times))
        self.assertAlmostEqual(
            (starts[1] - starts[0]) / (starts[2] - starts[0]),
            (times[1] - times[0]) / (times[2] - times[0]),
            delta=0.01,
        )
        self.window.activate("search", "s", "")
        wait_until(find_marks, lambda marks: not marks)

    def test_a_table_returns_to_its_top_for_a_new_selection(self) -> None:
        def read_top_row() -> str:
            self.window.settle()
            return self.reader.find("Threads", "list").children[0].name

        self.start(SERVER)
        self.window.activate("details-page", "s", "threads")
        top = read_top_row()
        self.window.point(400, 750)
        self.desktop.xdotool("click", "--repeat", 3, 5)
        self.assertNotEqual(read_top_row(), top)
        start, end = self.window.state("visible-range")
        self.window.activate("selection", "(tt)", (start + 1, end))
        self.assertEqual(read_top_row()[:20], top[:20])

    def test_f1_opens_the_manual(self) -> None:
        opened = self.desktop.home / "opened"
        entry = self.desktop.home / ".local/share/applications/browser.desktop"
        entry.parent.mkdir(parents=True)
        entry.write_text(
            f"[Desktop Entry]\nType=Application\nName=Browser\nExec=cp %f {opened}\n"
        )
        (self.desktop.home / ".config/mimeapps.list").write_text(
            "[Default Applications]\ntext/html=browser.desktop\n"
            "[Added Associations]\ntext/html=browser.desktop\n"
        )
        self.desktop.env["HECTOGRAPH_MANUAL"] = os.environ["HECTOGRAPH_MANUAL"]
        self.start(SERVER)
        self.desktop.xdotool("key", "F1")
        wait_until(lambda: opened.exists() and b"The Hectograph manual" in opened.read_bytes())


if __name__ == "__main__":
    unittest.main()
