"""export --view sparks"""

import struct

from harness import FIXTURES, CliTest

SPARKS = FIXTURES / "ghc9.0-sparks-sampled.eventlog"
NO_SPARKS = FIXTURES / "ghc9.0-server.eventlog"


class SparkViewTest(CliTest):
    def size(self, log, *options):
        self.run_cli("export", log, "--view", "sparks", "-o", "out.png", *options)
        return struct.unpack(">II", (self.folder / "out.png").read_bytes()[16:24])

    def test_capabilities_are_unfolded(self):
        self.assertGreater(self.size(SPARKS)[1], self.size(SPARKS, "--caps", "0")[1])

    def test_charts_can_be_hidden(self):
        self.assertGreater(self.size(SPARKS)[1], self.size(SPARKS, "--hide", "spark-pool")[1])

    def test_unknown_tracks_are_refused_whatever_the_log(self):
        done = self.run_cli("export", SPARKS, "--hide", "sparks,pool", "-o", "out.png", status=2)
        self.assertIn("“pool”", done.stderr)
        self.assertIn("spark-pool", done.stderr)
        self.run_cli("export", NO_SPARKS, "--hide", "spark-pool,perf", "-o", "out.png")

    def test_a_log_without_sparks_gets_a_picture(self):
        self.assertEqual(self.size(NO_SPARKS, "--width", 640, "--height", 300), (640, 300))

    def test_svg_holds_no_pixels(self):
        self.run_cli("export", SPARKS, "--view", "sparks", "-o", "out.svg")
        svg = (self.folder / "out.svg").read_text()
        self.assertIn("<path", svg)
        self.assertNotIn("<image", svg)
