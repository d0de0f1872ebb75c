"""What the window remembers, its menus, and how it fits small and large screens."""

import os
import subprocess
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

from gi.repository import GLib
from harness import APPLICATION_PATH, Application, Desktop, Window, wait_until

PROGRAM = Path(os.environ["HECTOGRAPH"])
ROOT = Path(__file__).resolve().parents[3]
LOG = ROOT / "tests/fixtures/ghc9.0-server.eventlog"

REMEMBERED = {
    "hidden-tracks": ("s", "memory"),
    "heap-form": ("s", "lines"),
    "heap-bands": ("u", 7),
    "durations-by": ("s", "count"),
}
FORGOTTEN = {"capabilities": ("s", "1"), "heap-maximum": ("d", 1e6), "heap-skipped": ("u", 2)}


def show(*options: str) -> list[str]:
    text = subprocess.check_output([os.environ["HECTOGRAPH_CLI"], "show", LOG, *options])
    return text.decode().split("Events:\n")[1].splitlines()[:-1]


class HabitsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop())
        cls.desktop.env["GSETTINGS_BACKEND"] = "keyfile"
        cls.keyfile = cls.desktop.home / ".config/glib-2.0/settings/keyfile"
        cls.picture = cls.desktop.home / "window.ppm"

    def setUp(self) -> None:
        self.xdotool = self.desktop.xdotool
        self.keyfile.unlink(missing_ok=True)

    def store(self, *lines: str) -> None:
        self.keyfile.parent.mkdir(parents=True, exist_ok=True)
        self.keyfile.write_text("\n".join(["[org/hectograph/Hectograph]", *lines, ""]))

    @contextmanager
    def launch(self) -> Iterator[Window]:
        application = Application(self.desktop, PROGRAM, LOG)
        try:
            window = application.window()
            window.wait_for("status", "ready")
            window.focus(LOG.name)
            window.settle()
            yield window
        finally:
            application.quit()

    def measure(self, x_id: str, formula: str, crop: str = "100%") -> str:
        self.desktop.screenshot(x_id, self.picture)
        return self.desktop.run("convert", self.picture, "-crop", crop, "-format", formula, "info:")

    def size(self, x_id: str) -> tuple[int, ...]:
        self.desktop.settle()
        return tuple(map(int, self.xdotool("getwindowgeometry", x_id).split()[-1].split("x")))

    def is_dark(self, window: Window) -> bool:
        return float(self.measure(window.x_id, "%[fx:mean]")) < 0.5

    def tell_application(self, window: Window, action: str, *words: str) -> None:
        parameters = [GLib.Variant("s", word) for word in words]
        arguments = GLib.Variant("(sava{sv})", (action, parameters, {}))
        window.application.call(APPLICATION_PATH, "org.gtk.Actions.Activate", arguments)

    def choose(self, opener: tuple[object, ...], mnemonic: str) -> None:
        """Opens a context menu with an xdotool command, and picks from it."""

        def count_windows() -> int:
            return len(self.xdotool("search", "--onlyvisible", "--name", "").split())

        closed = count_windows()
        self.xdotool(*opener)
        wait_until(count_windows, lambda count: count > closed, "the menu to open")
        self.xdotool("key", mnemonic)
        wait_until(count_windows, lambda count: count == closed, "the menu to close")

    def hash_pixels(self, window: Window) -> str:
        """Has the window drawn whole first, since a partial redraw blends letters differently."""
        for command in "windowunmap", "windowmap", "windowfocus":
            window.settle()
            self.xdotool(command, "--sync", window.x_id)
        return self.measure(window.x_id, "%#")

    def test_size_and_panes_come_back_to_the_pixel(self) -> None:
        with self.launch() as window:
            window.drag((1075, 400), (900, 400))
            window.drag((500, 534), (500, 700))
            self.xdotool("windowsize", "--sync", window.x_id, 1200, 800, "mousemove", 1500, 900)
            before = self.hash_pixels(window)
        stored = dict(line.split("=") for line in self.keyfile.read_text().splitlines()[1:])
        self.assertAlmostEqual(int(stored["sidebar-width"]), 500, delta=10)
        self.assertAlmostEqual(float(stored["details-share"]), 0.21, delta=0.02)

        with self.launch() as window:
            self.assertEqual(self.size(window.x_id), (1200, 800))
            self.assertEqual(self.hash_pixels(window), before)

    def test_choices_come_back_unless_they_belong_to_one_log(self) -> None:
        switches = ["show-sidebar", "show-details", "show-labels", "greyscale"]
        with self.launch() as window:
            expected = {name: window.state(name) for name in FORGOTTEN}
            expected |= {name: not window.state(name) for name in switches}
            expected |= {name: value for name, (_, value) in REMEMBERED.items()}
            for name, (signature, value) in (REMEMBERED | FORGOTTEN).items():
                window.activate(name, signature, value)
            for name in switches:
                window.activate(name)

        with self.launch() as window:
            self.assertEqual({name: window.state(name) for name in expected}, expected)

    def test_style(self) -> None:
        self.store("style='dark'")
        with self.launch() as window:
            self.assertTrue(self.is_dark(window))
            self.tell_application(window, "style", "light")
            self.tell_application(window, "style", "no such style")
            wait_until(lambda: not self.is_dark(window))
        self.assertIn("style='light'", self.keyfile.read_text())

    def test_senseless_settings_give_the_defaults(self) -> None:
        self.store("window-width=-5", "details-share=7.0", "heap-form='pie'", "sidebar-width=16000")
        with self.launch() as window:
            self.assertEqual(self.size(window.x_id), (1400, 880))
            self.assertEqual(window.state("heap-form"), "stacked")

    def test_timeline_menu(self) -> None:
        with self.launch() as window:
            whole = window.state("visible-range")
            window.drag((400, 200), (600, 200))
            window.settle()
            selection = window.state("selection")
            window.point(500, 200)
            self.choose(("click", 3), "z")
            window.wait_for("visible-range", selection)
            self.choose(("key", "Menu"), "w")
            window.wait_for("visible-range", whole)

            window.point(800, 200)
            self.choose(("click", 3), "Escape")
            self.assertEqual(window.state("selection"), (0, 0))
            self.assertGreater(window.state("cursor"), selection[1])
            self.choose(("key", "shift+F10"), "l")
            window.wait_for("cursor", -1)

    def test_event_menu(self) -> None:
        with self.launch() as window:
            window.activate("search", "s", "thread")
            window.wait_for("match-count", len(show("--grep", "thread")))
            window.point(-150, 400)
            # Left on the row, the pointer would bring up a tooltip, which counts as a menu.
            self.xdotool("click", 1, "mousemove", 1500, 900)
            line = next(line for line in show("--cap", "1") if line.endswith("running thread 10"))
            time = int(line.split(":")[0])
            window.activate("cursor", "x", time)
            window.settle()

            self.choose(("key", "Menu"), "c")
            wait_until(self.desktop.read_clipboard, lambda text: text.splitlines() == [line])
            for mnemonic, filters in (
                ("t", ["--thread", "10"]),
                ("p", ["--thread", "10", "--cap", "1"]),
                ("a", []),
            ):
                self.choose(("key", "shift+F10"), mnemonic)
                window.wait_for("match-count", len(show("--grep", "thread", *filters)))
                window.settle()

            window.activate("selection", "(tt)", (time, 2 * time))
            window.point(-150, 700)
            self.choose(("click", 3), "b")
            ((_, start, end, _),) = window.wait_for("bookmarks", bool)
            self.assertGreater(start, time)
            self.assertEqual((start, end), (window.state("cursor"),) * 2)

    def test_everything_fits_800_by_600_even_in_german(self) -> None:
        pane = ElementTree.parse(ROOT / "src/app/details/hecto-details-pane.ui")
        pages = pane.findall(".//object[@class='GtkStackPage']/property[@name='name']")
        self.enterContext(mock.patch.dict(self.desktop.env, LANGUAGE="de"))
        self.store("window-width=800", "window-height=600")
        with self.launch() as window:
            for page in (name.text for name in pages):
                window.activate("details-page", "s", page)
                self.assertEqual(window.state("details-page"), page)
                self.assertEqual(self.size(window.x_id), (800, 600), page)

            without_toast = self.measure(window.x_id, "%#", "100x60+350+520")
            window.activate("export-to", "s", str(self.desktop.home / "view.png"))
            wait_until(lambda: self.measure(window.x_id, "%#", "100x60+350+520") != without_toast)

            def find_dialogs() -> set[str]:
                return set(self.xdotool("search", "--onlyvisible", "--name", ".").split())

            known = find_dialogs()
            for show_dialog in (
                lambda: self.tell_application(window, "about"),
                lambda: window.activate("show-help-overlay"),
            ):
                show_dialog()
                (dialog,) = wait_until(lambda: find_dialogs() - known)
                known.add(dialog)
                width, height = self.size(dialog)
                self.assertLessEqual(width, 800)
                self.assertLessEqual(height, 600)


if __name__ == "__main__":
    unittest.main()
