"""Saving the selection as an eventlog, and keeping the environment out of what is saved."""

import os
import struct
import subprocess
import unittest
from pathlib import Path

from harness import Application, Desktop, wait_until

PROGRAM = Path(os.environ["HECTOGRAPH"])
CLI = os.environ["HECTOGRAPH_CLI"]
SERVER = Path(__file__).resolve().parents[2] / "fixtures/ghc9.0-server.eventlog"


class CutTest(unittest.TestCase):
    def test_saves_what_the_command_line_cuts(self) -> None:
        desktop = self.enterContext(Desktop())
        application = Application(desktop, PROGRAM, SERVER)
        self.addCleanup(application.quit)
        window = application.window()
        window.wait_for("status", "ready")
        self.assertFalse(window.is_enabled("save-selection"))
        window.activate("selection", "(tt)", (30_000_000, 50_000_000))
        self.assertTrue(window.is_enabled("save-selection"))

        for flags in [], ["--redact"]:
            saved, expected = desktop.home / f"saved{len(flags)}", desktop.home / "expected"
            cut = [CLI, "cut", "--from=30ms", "--to=50ms", *flags, "-o", expected, SERVER]
            subprocess.run(cut, check=True)
            window.activate("save-selection-to", "s", str(saved))
            wait_until(saved.exists, bool)
            self.assertEqual(saved.read_bytes(), expected.read_bytes())
            self.assertEqual(b"+RTS" in saved.read_bytes(), not flags)
            window.activate("redact")

    def test_converts_as_the_command_line_does(self) -> None:
        desktop = self.enterContext(Desktop())
        application = Application(desktop, PROGRAM, SERVER)
        self.addCleanup(application.quit)
        window = application.window()
        window.wait_for("status", "ready")
        self.assertTrue(window.is_enabled("convert-chrome"))
        self.assertFalse(window.is_enabled("convert-speedscope"))

        for suffix, flags in (".json", []), (".csv", ["--from=30ms", "--to=50ms"]):
            saved, expected = desktop.home / f"saved{suffix}", desktop.home / f"expected{suffix}"
            subprocess.run([CLI, "convert", *flags, "-o", expected, SERVER], check=True)
            window.activate("convert-to", "s", str(saved))
            wait_until(saved.exists, bool)
            self.assertEqual(saved.read_bytes(), expected.read_bytes())
            window.activate("selection", "(tt)", (30_000_000, 50_000_000))


def make_log_with_environment() -> bytes:
    events = [(19, b"first"), (31, bytes(4) + b"TOKEN=secret\0"), (19, b"last")]
    types = b"".join(b"etb\0" + struct.pack(">HHII", i, 0xFFFF, 0, 0) + b"ete\0" for i in (19, 31))
    body = b"".join(
        struct.pack(">HQH", id_, 1000 * (i + 1), len(text)) + text
        for i, (id_, text) in enumerate(events)
    )
    return b"hdrbhetb" + types + b"hetehdredatb" + body + b"\xff\xff"


class EnvironmentTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop())
        pipe = cls.desktop.home / "old.eventlog"
        os.mkfifo(pipe)
        application = Application(cls.desktop, PROGRAM, pipe)
        cls.addClassCleanup(application.quit)
        pipe.write_bytes(make_log_with_environment())
        cls.window = application.window()
        cls.window.wait_for("follow-state", "ended")
        cls.window.wait_for("status", "ready")
        cls.saved = cls.desktop.home / "saved.eventlog"

    def setUp(self) -> None:
        self.window.activate("selection", "(tt)", (2500, 3000))

    def saved_has_secret(self) -> bool:
        wait_until(self.saved.exists)
        content = self.saved.read_bytes()
        self.saved.unlink()
        self.assertIn(b"last", content)
        return b"secret" in content

    def test_action_includes_it_once(self) -> None:
        for action in "save-selection-to", "save-stream-to":
            for asks in False, True, False:
                if asks:
                    self.window.activate("include-environment")
                self.window.activate(action, "s", str(self.saved))
                self.assertEqual(self.saved_has_secret(), asks, action)

    def test_dialog_leaves_it_out_unless_its_box_is_ticked(self) -> None:
        for is_ticked in True, False:
            if is_ticked:
                self.window.activate("include-environment")
            self.window.activate("save-selection")
            self.desktop.answer_file_dialog("Save As", self.saved)
            self.assertEqual(self.saved_has_secret(), is_ticked)

    def test_search_and_process_tab_hide_it(self) -> None:
        self.window.activate("details-page", "s", "process")
        self.window.focus("old.eventlog")
        self.window.settle()
        self.window.activate("copy-details")
        self.assertNotIn("secret", wait_until(self.desktop.read_clipboard, lambda t: "Events" in t))

        self.desktop.xdotool("key", "ctrl+f", "type", "env: [")
        self.window.wait_for("match-count", 1)
        self.desktop.xdotool("type", '"TOKEN')
        self.window.wait_for("match-count", 0)


class TornEnvironmentTest(unittest.TestCase):
    def test_stream_that_ends_inside_it_is_saved_without_it(self) -> None:
        desktop = self.enterContext(Desktop())
        pipe, saved = desktop.home / "old.eventlog", desktop.home / "saved.eventlog"
        os.mkfifo(pipe)
        application = Application(desktop, PROGRAM, pipe)
        self.addCleanup(application.quit)
        log = make_log_with_environment()
        pipe.write_bytes(log[: log.index(b"secret") + len(b"secret")])
        window = application.window()
        window.wait_for("follow-state", "ended")
        window.wait_for("status", "ready")

        window.activate("save-stream-to", "s", str(saved))
        wait_until(saved.exists)
        self.assertIn(b"first", saved.read_bytes())
        self.assertNotIn(b"secret", saved.read_bytes())


if __name__ == "__main__":
    unittest.main()
