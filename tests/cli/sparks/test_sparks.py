"""export --view sparks"""

import re

from harness import FIXTURES
from picture import PictureTest

SPARKS = FIXTURES / "ghc9.0-sparks-sampled.eventlog"
NO_SPARKS = FIXTURES / "ghc9.0-server.eventlog"
POOL = "1a5fb4"


class SparkViewTest(PictureTest):
    def list_charts(self, *options):
        """The labels down the left side, a capability's number before each of its charts."""
        text = self.read(SPARKS, "--view=sparks", *options)
        return re.findall(r"(?m)^(Cap \d|Creation|Conversion|Pool)\b", text)

    def test_capabilities_are_unfolded(self):
        charts = ["Creation", "Conversion", "Pool"]
        for options, caps in ((), range(4)), (("--caps=0,2",), (0, 2)):
            of_caps = [word for cap in caps for chart in charts for word in (f"Cap {cap}", chart)]
            self.assertEqual(self.list_charts(*options), charts + of_caps)

    def test_charts_can_be_hidden(self):
        self.assertEqual(
            self.list_charts("--caps=0", "--hide=spark-pool"),
            ["Creation", "Conversion", "Cap 0", "Creation", "Cap 0", "Conversion"],
        )
        self.assertGreater(self.look(SPARKS, "--view=sparks").count()[POOL], 100)
        self.assertEqual(self.look(SPARKS, "--view=sparks", "--hide=spark-pool").count()[POOL], 0)

    def test_unknown_tracks_are_refused_whatever_the_log(self):
        done = self.run_cli("export", SPARKS, "--hide", "sparks,pool", "-o", "out.png", status=2)
        self.assertIn("“pool”", done.stderr)
        self.assertIn("spark-pool", done.stderr)
        self.run_cli("export", NO_SPARKS, "--hide", "spark-pool,perf", "-o", "out.png")

    def test_a_log_without_sparks_gets_a_picture(self):
        options = NO_SPARKS, "--view=sparks", "--width=640", "--height=300"
        picture = self.look(*options)
        self.assertEqual((picture.width, picture.height), (640, 300))
        self.assertIn("This run made no sparks", self.read(*options))

    def test_svg_holds_no_pixels(self):
        self.run_cli("export", SPARKS, "--view", "sparks", "-o", "out.svg")
        svg = (self.folder / "out.svg").read_text()
        self.assertIn("<path", svg)
        self.assertNotIn("<image", svg)
