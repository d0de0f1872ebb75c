"""What a user does with the real window. HECTOGRAPH names the program."""

import os
import shutil
import struct
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from harness import Application, Desktop, Window, wait_until

PROGRAM = Path(os.environ["HECTOGRAPH"])
FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
SERVER = FIXTURES / "ghc9.0-server.eventlog"
SPARKS = FIXTURES / "ghc9.0-sparks-sampled.eventlog"
LEAK = FIXTURES / "ghc9.10-leak-hi.eventlog"


def length(span: tuple[int, int]) -> int:
    return span[1] - span[0]


def middle_third(span: tuple[int, int]) -> tuple[int, int]:
    return span[0] + length(span) // 3, span[1] - length(span) // 3


class WindowTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop())

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.xdotool = self.desktop.xdotool

    def start(self, *arguments: object) -> Window:
        self.application = Application(self.desktop, PROGRAM, *arguments)
        self.addCleanup(self.application.quit)
        return self.application.window()

    def show(self, log: Path) -> Window:
        window = self.start(log)
        window.wait_for("status", "ready")
        window.focus(log.name)
        return window

    def load(self, window: Window, log: Path, status: str = "ready") -> str:
        window.activate("open-file", "s", str(log))
        window.wait_for("status", status)
        return window.state("problem")

    def test_sample_opens_from_the_welcome_page_and_the_command_line(self) -> None:
        window = self.start()
        self.assertEqual(window.state("status"), "empty")
        self.assertFalse(window.is_enabled("zoom-in"))
        window.activate("open-sample")
        window.wait_for("status", "ready")
        self.assertEqual(window.state("problem"), "")

        self.load(window, SERVER)
        self.desktop.run(PROGRAM, "--sample")
        second = self.application.window(2)
        second.wait_for("status", "ready")
        second.focus("sample.eventlog.xz")

    def test_dialog_opens_a_log_and_it_becomes_recent(self) -> None:
        log = Path(shutil.copy(SERVER, self.folder / "<a&b>.eventlog"))
        window = self.start()
        window.focus("Hectograph")
        self.xdotool("key", "ctrl+o")
        self.desktop.answer_file_dialog("Open a Log", log)
        window.wait_for("status", "ready")
        recent = self.desktop.home / ".local/share/recently-used.xbel"
        wait_until(lambda: recent.exists() and self.folder.name in recent.read_text())

    def test_each_dropped_file_gets_a_window(self) -> None:
        window = self.show(SERVER)
        window.drop(SPARKS, LEAK)
        for number, log in enumerate((SPARKS, LEAK), start=1):
            self.application.window(number).wait_for("status", "ready")
            self.desktop.find_window(log.name)
        self.assertEqual(self.application.window_numbers(), [1, 2])

    def test_zoom_and_select(self) -> None:
        window = self.show(SERVER)
        whole = window.state("visible-range")
        self.xdotool("key", "w")
        zoomed = window.wait_for("visible-range", lambda span: span != whole)
        self.assertAlmostEqual(length(zoomed), length(whole) / 2, delta=2)
        self.xdotool("key", "Home")
        window.wait_for("visible-range", (whole[0], whole[0] + length(zoomed)))
        self.xdotool("key", "ctrl+0")
        window.wait_for("visible-range", whole)

        window.drag((400, 200), (600, 200))
        window.wait_for("selection", lambda span: length(span) > length(whole) / 5)
        self.xdotool("key", "Return")
        visible = window.wait_for("visible-range", lambda span: span != whole)
        self.assertEqual(visible, window.state("selection"))
        self.xdotool("key", "Escape")
        window.wait_for("selection", (0, 0))

        window.activate("visible-range", "(tt)", (0, 2**64 - 1))
        self.assertEqual(window.state("visible-range"), whole)

    def test_search_keeps_the_letters_that_zoom(self) -> None:
        window = self.show(SERVER)
        whole = window.state("visible-range")
        self.xdotool("key", "F9")
        window.wait_for("show-sidebar", False)
        self.xdotool("key", "ctrl+f", "type", "heap overflow")
        window.wait_for("match-count", lambda count: count > 0)
        self.assertTrue(window.state("show-sidebar"))
        self.assertEqual(window.state("visible-range"), whole)

        window.activate("search-next")
        window.wait_for("cursor", lambda time: whole[0] <= time <= whole[1])
        window.activate("search", "s", "no event says this")
        window.wait_for("match-count", 0)

    def test_export(self) -> None:
        window = self.show(SERVER)
        for extension in "png", "svg", "pdf":
            path = self.folder / f"view.{extension}"
            window.activate("export-to", "s", str(path))
            wait_until(path.exists)

        width, height = struct.unpack(">II", (self.folder / "view.png").read_bytes()[16:24])
        self.assertGreater(width, 600)
        self.assertGreater(height, 100)
        self.assertTrue(ElementTree.parse(self.folder / "view.svg").findall(".//{*}path"))
        self.assertTrue((self.folder / "view.pdf").read_bytes().startswith(b"%PDF"))

        self.xdotool("key", "ctrl+e")
        self.desktop.answer_file_dialog("Export Image", self.folder / "chosen.svg")
        wait_until((self.folder / "chosen.svg").exists)

        window.activate("copy-image")
        wait_until(lambda: self.desktop.read_clipboard("image/png")[1:4] == "PNG")

    def test_overwritten_log_reloads_with_the_same_view(self) -> None:
        log = Path(shutil.copyfile(SERVER, self.folder / "run.eventlog"))
        window = self.show(log)
        view = middle_third(window.state("visible-range"))
        window.activate("visible-range", "(tt)", view)
        window.activate("selection", "(tt)", middle_third(view))

        log.write_bytes(b"")
        window.wait_for("problem", lambda text: "has changed" in text)
        window.activate("search", "s", "thread")
        window.activate("reload")
        window.wait_for("problem", lambda text: "could not be reloaded" in text)

        log.write_bytes(SERVER.read_bytes())
        self.xdotool("key", "ctrl+r")
        window.wait_for("problem", "")
        window.wait_for("status", "ready")
        self.assertEqual(window.state("problem"), "")
        self.assertEqual(window.state("visible-range"), view)
        self.assertEqual(window.state("selection"), middle_third(view))

    def test_bad_logs_are_explained(self) -> None:
        window = self.show(SERVER)
        problems = [
            self.load(window, FIXTURES / "cut-mid-event.eventlog"),
            self.load(window, FIXTURES / "spliced-event.eventlog"),
            self.load(window, FIXTURES / "not-a-log.eventlog", "failed"),
            self.load(window, self.folder / "<missing>.eventlog", "failed"),
        ]
        self.assertNotIn("", problems)
        self.assertEqual(len(set(problems)), len(problems))
        self.assertFalse(window.is_enabled("export"))
        self.assertEqual(self.load(window, SERVER), "")

    def test_shortcuts_window_opens_without_a_warning(self) -> None:
        window = self.show(SERVER)
        self.xdotool("key", "ctrl+question")
        self.desktop.screenshot(self.desktop.find_window("Hectograph"), self.folder / "keys.png")
        self.assertEqual(window.state("status"), "ready")

    def test_load_can_be_cancelled_and_closed(self) -> None:
        # A pipe that is held open makes a load that never ends.
        pipe = self.folder / "pipe.eventlog"
        os.mkfifo(pipe)
        self.addCleanup(os.close, os.open(pipe, os.O_RDWR))
        window = self.show(SERVER)
        whole = window.state("visible-range")

        self.load(window, pipe, "loading")
        window.activate("cancel-load")
        self.assertEqual(window.state("status"), "ready")
        self.assertEqual(window.state("visible-range"), whole)

        self.desktop.run(PROGRAM, pipe)
        second = self.application.window(2)
        second.wait_for("status", "loading")
        second.activate("close")
        wait_until(self.application.window_numbers, lambda numbers: numbers == [1])
        self.load(window, SPARKS)


if __name__ == "__main__":
    unittest.main()
