"""export --view histogram."""

from harness import FIXTURES
from picture import PictureTest, list_runs

LOG = FIXTURES / "ghc9.0-server.eventlog"
BAR, DARK_BAR, DARK_BACKGROUND = "1c71d8", "78aeed", "1e1e1e"


class HistogramChartTest(PictureTest):
    def assert_bars(self, picture, colour, values):
        """The bars that are high enough to measure stand in order, in proportion to the values."""
        rows = [picture.row(y) for y in range(picture.height)]
        foot = max(y for y, row in enumerate(rows) if row.count(colour) > 20)
        bars = [run for run in list_runs(rows[foot], 10) if run[0] == colour]
        heights = [picture.column(x + 2).count(colour) for _, x, _ in bars]
        expected = [value * max(heights) / max(values) for value in values]
        heights, expected = ([h for h in some if h > 8] for some in (heights, expected))
        self.assertEqual(len(heights), len(expected))
        for height, wanted in zip(heights, expected):
            self.assertAlmostEqual(height, wanted, delta=2)

    def test_the_bars_are_the_buckets_of_the_command(self):
        for options in ("--of=gc",), ("--of=runs",), ("--of=gc", "--from=40ms"):
            buckets = self.ask("histogram", LOG, *options)["buckets"]
            for measure, key in ("time", "total_ns"), ("count", "count"):
                with self.subTest(options, by=measure):
                    picture = self.look(LOG, "--view=histogram", "--by", measure, *options)
                    self.assert_bars(picture, BAR, [bucket[key] for bucket in buckets])

    def test_dark(self):
        buckets = self.ask("histogram", LOG, "--of=gc")["buckets"]
        picture = self.look(LOG, "--view=histogram", "--dark")
        self.assertEqual(picture.count().most_common(1)[0][0], DARK_BACKGROUND)
        self.assert_bars(picture, DARK_BAR, [bucket["total_ns"] for bucket in buckets])

    def test_default_is_the_time_of_the_first_recorded_kind(self):
        self.assertNotIn("count", self.ask("histogram", "--of=sparks", LOG))
        text = self.read(LOG, "--view=histogram")
        self.assertIn("GC Pauses: total time by duration", text)
        self.assertIn("Median 126 µs 90th 240 µs 99th 386 µs Maximum 386 µs", text)

    def test_a_kind_that_is_not_recorded_gets_advice(self):
        text = self.read(LOG, "--view=histogram", "--of=sparks")
        self.assertIn("Not in This Log\n+RTS -lf records single sparks", text)

    def test_refusals_write_nothing(self):
        for status, *options in (
            (2, "--view=histogram", "--of=heap"),
            (2, "--view=histogram", "--by=size"),
            (2, "--of=gc"),
            (1, "--view=histogram", "--from=1000s"),
        ):
            self.run_cli("export", "-o", "chart.png", *options, LOG, status=status)
        self.assertEqual(list(self.folder.iterdir()), [])
