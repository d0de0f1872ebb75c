"""export --view memory"""

import struct

from harness import FIXTURES, CliTest

LEAK = FIXTURES / "ghc9.10-leak-hi.eventlog"
CENSUS = FIXTURES / "nonmoving" / "ghc9.10-server-nonmoving.eventlog.xz"
NO_MEMORY = FIXTURES / "run-without-stop.eventlog"


class MemoryViewTest(CliTest):
    def draw(self, log, *options, name="out.png"):
        self.run_cli("export", log, "--view", "memory", "-o", name, *options)
        return (self.folder / name).read_bytes()

    def height(self, log, *options):
        return struct.unpack(">I", self.draw(log, *options)[20:24])[0]

    def test_each_chart_can_be_hidden(self):
        for log, chart in [(LEAK, "size"), (LEAK, "returned"), (LEAK, "allocation"),
                           (CENSUS, "census")]:
            with self.subTest(chart):
                self.assertLess(self.height(log, "--hide", f"memory-{chart}"), self.height(log))

    def test_charts_without_data_are_left_out(self):
        self.assertEqual(self.draw(LEAK, "--hide", "memory-census"), self.draw(LEAK))
        self.assertEqual(self.draw(CENSUS, "--hide", "memory-returned"), self.draw(CENSUS))

    def test_a_log_without_memory_events_gets_a_note(self):
        note = self.draw(NO_MEMORY)
        self.assertEqual(note, self.draw(NO_MEMORY, "--to", "1ns"))

    def test_svg_holds_no_pixels(self):
        svg = self.draw(CENSUS, name="out.svg")
        self.assertIn(b"<path", svg)
        self.assertNotIn(b"<image", svg)
