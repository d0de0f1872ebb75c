"""The keys for threads, in the real window, against what the command line prints."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from harness import Application, Desktop, wait_until

PROGRAM = Path(os.environ["HECTOGRAPH"])
LOG = Path(__file__).resolve().parents[2] / "fixtures" / "ghc9.0-server.eventlog"


def show(*options: str) -> list[str]:
    text = subprocess.check_output([os.environ["HECTOGRAPH_CLI"], "show", LOG, *options])
    return text.decode().split("Events:\n")[1].splitlines()[:-1]


def find_wait() -> tuple[str, int, str, int]:
    """A thread, when it blocked on an MVar, the thread that woke it, and when."""
    running, blocked = {}, {}
    for line in show():
        if match := re.match(r" *(\d+): cap (\d+): (\w+) (?:up )?thread (\d+)", line):
            time, cap, verb, thread = match.groups()
            if verb == "running":
                running[cap] = thread
                blocked.pop(thread, None)
            elif verb == "stopping":
                running.pop(cap, None)
                if "MVar" in line:
                    blocked[thread] = int(time)
            elif verb == "waking" and (since := blocked.pop(thread, None)) and cap in running:
                return thread, since, running[cap], int(time)
    raise AssertionError("the fixture has no such wait")


class ThreadTracksTest(unittest.TestCase):
    def test_a_wait_is_followed_by_keyboard(self) -> None:
        thread, since, waker, until = find_wait()
        desktop = self.enterContext(Desktop())
        application = Application(desktop, PROGRAM, LOG)
        self.addCleanup(application.quit)
        window = application.window()
        wait_until(lambda: window.is_enabled("next-thread"))
        window.focus(LOG.name)
        window.settle()
        self.assertFalse(window.is_enabled("follow-wait"))

        window.activate("cursor", "x", since - 1)
        while (chosen := window.state("chosen-thread")) != thread:
            desktop.xdotool("key", "r")
            window.wait_for("chosen-thread", lambda now: now != chosen)

        window.activate("cursor", "x", since)
        desktop.xdotool("key", "p", "b")
        window.wait_for("chosen-thread", waker)
        self.assertEqual(window.state("cursor"), until - 1)
        self.assertEqual(window.state("pinned-threads"), thread)

        desktop.xdotool("key", "o")
        window.wait_for("open-families", bool)
        desktop.xdotool("key", "j")
        window.wait_for("chosen-thread", lambda now: now != waker)
        desktop.xdotool("key", "k")
        window.wait_for("chosen-thread", waker)

        desktop.xdotool("key", "f")
        window.activate("search", "s", "running thread")
        runs = show("--thread", waker, "--grep", "running thread")
        window.wait_for("match-count", len(runs))

    def test_a_key_waits_for_the_pass_that_it_starts(self) -> None:
        """The Threads group starts folded, so its pass has not run yet."""
        application = Application(self.enterContext(Desktop()), PROGRAM, LOG)
        self.addCleanup(application.quit)
        window = application.window()
        wait_until(lambda: window.is_enabled("next-thread"))
        window.activate("next-thread")
        window.wait_for("chosen-thread", bool)


if __name__ == "__main__":
    unittest.main()
