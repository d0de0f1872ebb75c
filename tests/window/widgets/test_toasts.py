"""Toasts in the real window, with animations on.

The pauses here are part of the input: they put a command in the middle of an animation.
"""

import os
import shutil
import time
import unittest
from pathlib import Path

from harness import Application, Desktop, wait_until

PROGRAM = Path(os.environ["HECTOGRAPH"])
LOG = Path(__file__).resolve().parents[2] / "fixtures" / "ghc9.0-server.eventlog"

# In the toast that says “Bookmark 1” removed.
UNDO_BUTTON = (830, -52)
ANIMATIONS_SECONDS = 1.2


class ToastsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop(animations=True))

    def setUp(self) -> None:
        shutil.rmtree(self.desktop.home / ".local/share/hectograph", ignore_errors=True)
        application = Application(self.desktop, PROGRAM, LOG)
        self.addCleanup(application.quit)
        self.window = application.window()
        self.window.wait_for("status", "ready")
        self.window.focus(LOG.name)
        self.window.activate("details-page", "s", "summary")

    def add_bookmark(self, at: int = 20_000_000) -> str:
        self.window.activate("cursor", "x", at)
        self.window.activate("add-bookmark")
        return self.window.wait_for("bookmarks", lambda now: now and now[-1][1] == at)[-1][0]

    def remove_bookmark(self, bookmark: str) -> None:
        self.window.activate("remove-bookmark", "s", bookmark)
        self.window.wait_for("bookmarks", lambda now: bookmark not in [b[0] for b in now])

    def expect_bookmarks(self, *bookmarks: str) -> None:
        self.window.wait_for("bookmarks", lambda now: tuple(b[0] for b in now) == bookmarks)

    def copy_tab(self) -> None:
        self.window.settle()
        self.window.activate("copy-details")
        wait_until(self.desktop.read_clipboard)

    def test_undo_right_after_copying_and_removing(self) -> None:
        bookmark = self.add_bookmark()
        self.copy_tab()
        for pause in 0.1, 0:
            self.remove_bookmark(bookmark)
            time.sleep(pause)
            self.window.activate("undo-remove-bookmarks")
            self.expect_bookmarks(bookmark)
        time.sleep(ANIMATIONS_SECONDS)

    def test_comparing_with_a_slow_log_after_copying(self) -> None:
        pipe = self.desktop.home / "slow.eventlog"
        os.mkfifo(pipe)
        self.copy_tab()
        self.window.activate("compare-with", "s", str(pipe))
        time.sleep(0.5)
        pipe.write_bytes(LOG.read_bytes())
        self.window.wait_for("compared-with", pipe.as_uri())
        time.sleep(ANIMATIONS_SECONDS)

    def test_an_undo_that_was_covered_takes_in_the_next_removal(self) -> None:
        bookmarks = self.add_bookmark(), self.add_bookmark(30_000_000)
        self.window.settle()
        self.remove_bookmark(bookmarks[0])
        self.window.activate("copy-details")
        self.remove_bookmark(bookmarks[1])
        self.window.activate("undo-remove-bookmarks")
        self.expect_bookmarks(*bookmarks)

    def test_an_undo_that_was_covered_comes_back(self) -> None:
        bookmark = self.add_bookmark()
        self.remove_bookmark(bookmark)
        self.copy_tab()

        def click() -> bool:
            self.window.point(*UNDO_BUTTON)
            self.desktop.xdotool("click", 1, "mousemove_relative", 0, 1)
            time.sleep(0.5)
            return bool(self.window.state("bookmarks"))

        wait_until(click, what="Undo to come back")
        self.expect_bookmarks(bookmark)


if __name__ == "__main__":
    unittest.main()
