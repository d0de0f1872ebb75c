"""export --view histogram."""

from harness import FIXTURES, CliTest

LOG = FIXTURES / "ghc9.0-server.eventlog"


class HistogramChartTest(CliTest):
    def draw(self, *options):
        self.run_cli("export", "--view=histogram", "-o", "chart.png", *options, LOG)
        return (self.folder / "chart.png").read_bytes()

    def test_default_is_the_time_of_the_first_recorded_kind(self):
        self.assertNotIn("count", self.ask("histogram", "--of=sparks", LOG))
        self.assertEqual(self.draw(), self.draw("--of=gc", "--by=time"))

    def test_each_option_changes_the_picture(self):
        options = "--of=gc", "--of=runs", "--of=sparks", "--by=count", "--from=5ms", "--dark"
        self.assertEqual(len({self.draw(option) for option in options}), len(options))

    def test_refusals_write_nothing(self):
        for status, *options in (
            (2, "--view=histogram", "--of=heap"),
            (2, "--view=histogram", "--by=size"),
            (2, "--of=gc"),
            (1, "--view=histogram", "--from=1000s"),
        ):
            self.run_cli("export", "-o", "chart.png", *options, LOG, status=status)
        self.assertEqual(list(self.folder.iterdir()), [])
