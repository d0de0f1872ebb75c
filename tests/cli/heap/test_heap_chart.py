"""export --view heap, and the marker filters."""

import xml.etree.ElementTree as xml

from harness import FIXTURES, CliTest

LOG = FIXTURES / "ghc9.10-leak-hi.eventlog"


class HeapChartTest(CliTest):
    def draw(self, *options, log=LOG, name="heap.png"):
        self.run_cli("export", log, "--view", "heap", "--width", 600, "-o", name, *options)
        return (self.folder / name).read_bytes()

    def test_each_option_changes_the_picture(self):
        variants = [(), ("--bands", 2), ("--y-axis", "1G"), ("--no-markers",), ("-x", "round 1")]
        variants += [("--form", form) for form in ("normalised", "stream", "lines")]
        self.assertEqual(len({self.draw(*options) for options in variants}), len(variants))

    def test_options_that_mean_the_same(self):
        self.assertEqual(self.draw("--y-axis", "1.5m"), self.draw("--y-axis", 1572864))
        self.assertEqual(self.draw("--include", "round"), self.draw())
        self.assertEqual(self.draw("--exclude", "round"), self.draw("--no-markers"))

    def test_messages_become_markers(self):
        log = FIXTURES / "ghc9.0-server.eventlog"
        self.run_cli("export", log, "-o", "a.png")
        self.run_cli("export", log, "-o", "b.png", "--include-trace-events")
        self.assertNotEqual(*((self.folder / name).read_bytes() for name in ("a.png", "b.png")))

    def test_svg_holds_no_pixels(self):
        picture = xml.fromstring(self.draw(name="a.svg"))
        tags = {node.tag.rpartition("}")[2] for node in picture.iter()}
        self.assertIn("path", tags)
        self.assertNotIn("image", tags)

    def test_warns_of_capabilities_that_are_not_there(self):
        for caps, warning in ("99", "lacks: 99\n$"), ("0-3", "lacks: 1–3\n$"), ("0", "^$"):
            done = self.run_cli("export", LOG, "-o", "a.png", "--caps", caps)
            self.assertRegex(done.stderr, warning)

    def test_wrong_calls(self):
        for options in (
            ("--form", "pie"),
            ("--bands", "-1"),
            *(("--y-axis", size) for size in ("", "0", "M", "2MM", "nan", "1e999")),
            ("--form", "lines", "--y-axis", "1M"),
            ("--view", "sparks", "--bands", 3),
            ("--view", "histogram", "--no-markers"),
        ):
            with self.subTest(options):
                done = self.run_cli("export", LOG, "-o", "a.png", *options, status=2)
                self.assertRegex(done.stderr, "--form|--bands|--y-axis|markers")
