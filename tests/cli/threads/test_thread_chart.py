"""export --view threads"""

import re

from harness import FIXTURES
from picture import PictureTest

SERVER = FIXTURES / "ghc9.0-server.eventlog"


class ThreadViewTest(PictureTest):
    def test_each_pin_adds_a_lane_above_the_families(self):
        for options, pinned in (
            ((), []),
            (("--pin", "4"), ["TimerManager"]),
            (("--pin", "4,5"), ["TimerManager", "main"]),
        ):
            text = self.read(SERVER, "--view=threads", *options)
            above = text[text.index("\nThreads 71"):text.index("\nworker\n8 threads")]
            self.assertEqual(re.findall(r"\n(\w+)", above), ["Threads", *pinned])

    def test_the_timeline_leaves_threads_out(self):
        headings = re.findall(r"(?m)^(Activity|Capabilities|Threads|Memory) ", self.read(SERVER))
        self.assertEqual(headings, ["Activity", "Capabilities", "Memory"])

    def test_a_pin_must_be_a_thread_of_the_log(self):
        options = "--view", "threads", "--pin", "4,9999"
        done = self.run_cli("export", SERVER, "-o", "out.png", *options, status=1)
        self.assertIn("no thread 9999", done.stderr)

    def test_wrong_pins_are_refused(self):
        for options in ("--view", "threads", "--pin", "4,main"), ("--pin", "4"):
            self.run_cli("export", SERVER, "-o", "out.png", *options, status=2)
