"""export --view memory"""

import re

from harness import FIXTURES
from picture import PictureTest

LEAK = FIXTURES / "ghc9.10-leak-hi.eventlog"
CENSUS = FIXTURES / "nonmoving" / "ghc9.10-server-nonmoving.eventlog.xz"
NO_MEMORY = FIXTURES / "run-without-stop.eventlog"

# The label of each chart, and a colour that only it has.
CHARTS = {
    "size": ("Heap", "c9e7e6"),
    "returned": ("Returned", "c2356f"),
    "allocation": ("Allocation", "c4a283"),
    "census": ("Census", "0f5c6b"),
}


class MemoryViewTest(PictureTest):
    def assert_charts(self, expected, log, *options):
        text = self.read(log, "--view=memory", *options)
        labels = re.findall(r"(?m)^(Heap|Returned|Allocation|Census)\b", text)
        self.assertEqual(labels, [CHARTS[chart][0] for chart in expected])
        colours = self.look(log, "--view=memory", *options).count()
        self.assertEqual([chart for chart in CHARTS if colours[CHARTS[chart][1]] > 20], expected)

    def test_only_charts_with_data_are_drawn_and_each_can_be_hidden(self):
        for log, charts in (
            (LEAK, ["size", "returned", "allocation"]),
            (CENSUS, ["size", "allocation", "census"]),
        ):
            self.assert_charts(charts, log)
            for hidden in charts:
                with self.subTest(log.name, hidden=hidden):
                    rest = [chart for chart in charts if chart != hidden]
                    self.assert_charts(rest, log, "--hide", f"memory-{hidden}")

    def test_a_log_without_memory_events_gets_a_note(self):
        self.assertIn("This log has no memory events", self.read(NO_MEMORY, "--view=memory"))

    def test_svg_holds_no_pixels(self):
        svg = self.export(CENSUS, "--view=memory", name="out.svg").read_bytes()
        self.assertIn(b"<path", svg)
        self.assertNotIn(b"<image", svg)
