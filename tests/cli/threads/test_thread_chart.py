"""export --view threads"""

import struct

from harness import FIXTURES, CliTest

SERVER = FIXTURES / "ghc9.0-server.eventlog"


class ThreadViewTest(CliTest):
    def height(self, *options):
        self.run_cli("export", SERVER, "-o", "out.png", *options)
        return struct.unpack(">I", (self.folder / "out.png").read_bytes()[20:24])[0]

    def test_each_pin_adds_a_lane(self):
        pins = [(), ("--pin", "4"), ("--pin", "4,5")]
        none, one, two = (self.height("--view", "threads", *pin) for pin in pins)
        self.assertGreater(one, none)
        self.assertEqual(two - one, one - none)

    def test_the_timeline_leaves_threads_out(self):
        self.assertEqual(self.height(), self.height("--hide", "threads"))

    def test_a_pin_must_be_a_thread_of_the_log(self):
        options = "--view", "threads", "--pin", "4,9999"
        done = self.run_cli("export", SERVER, "-o", "out.png", *options, status=1)
        self.assertIn("no thread 9999", done.stderr)

    def test_wrong_pins_are_refused(self):
        for options in ("--view", "threads", "--pin", "4,main"), ("--pin", "4"):
            self.run_cli("export", SERVER, "-o", "out.png", *options, status=2)
