"""export --view profile and --view stacks."""

from harness import FIXTURES
from picture import PictureTest

LOG = FIXTURES / "profile/ghc9.0-leak-time.eventlog.xz"
NO_PROFILE = FIXTURES / "ghc9.0-server.eventlog"
GC, ROOT_FRAME, MODULE_MAIN = "f58220", "d0cfcd", "9a6aac"


class FlameGraphTest(PictureTest):
    def measure_share(self, picture, colour, depth):
        """The part of the root frame's width that has this colour, so many frames down."""
        top = picture.column(picture.width // 2).index(ROOT_FRAME)
        height = picture.column(picture.width // 2).count(ROOT_FRAME) + 1
        # The first row of pixels in a frame has no letters.
        return picture.row(top + depth * height).count(colour) / picture.row(top).count(ROOT_FRAME)

    def count_samples(self, *options):
        centres = self.ask("profile", LOG, *options)["cost_centres"]
        return {centre["label"]: centre["total_samples"] for centre in centres}

    def test_a_frame_is_as_wide_as_its_share_of_the_samples(self):
        for options in (), ("--from=20ms", "--to=200ms"):
            with self.subTest(options):
                samples = self.count_samples(*options)
                picture = self.look(LOG, "--view=profile", *options)
                for label, colour, depth in ("GC", GC, 1), ("main", MODULE_MAIN, 1):
                    share = self.measure_share(picture, colour, depth)
                    self.assertAlmostEqual(share, samples[label] / samples["MAIN"], delta=0.005)
                text = self.read(LOG, "--view=profile", *options)
                self.assertIn(f"\n{samples['MAIN']} samples of 1.00 ms each", text)

    def test_callers_are_above_unless_inverted(self):
        self.assertIn("\nMAIN\nGC main\nmain.\\\nbuildIndex\n", self.read(LOG, "--view=profile"))
        inverted = self.read(LOG, "--view=profile", "--invert")
        self.assertIn("\nMAIN\nGC buildIndex main.\\\nmain.\\ main\nmain\n", inverted)

    def test_without_the_runtime_the_program_fills_the_width(self):
        picture = self.look(LOG, "--view=profile", "--hide-runtime")
        self.assertEqual(picture.count()[GC], 0)
        self.assertAlmostEqual(self.measure_share(picture, MODULE_MAIN, 1), 1, delta=0.005)

    def test_a_search_fades_the_frames_that_do_not_match(self):
        colours = self.look(LOG, "--view=profile", "--search=in").count()
        self.assertEqual(colours[GC], 0)
        self.assertGreater(colours[MODULE_MAIN], 10_000)
        text = self.read(LOG, "--view=profile", "--search=in")
        self.assertIn("32% of samples match “in”", text)

    def test_stacks_can_leave_out_the_runtime(self):
        samples = self.count_samples()
        picture = self.look(LOG, "--view=stacks")
        row = max(map(picture.row, range(picture.height)), key=lambda row: row.count(GC))
        share = row.count(GC) / (row.count(GC) + row.count(MODULE_MAIN))
        self.assertAlmostEqual(share, samples["GC"] / samples["MAIN"], delta=0.05)

        colours = self.look(LOG, "--view=stacks", "--hide=runtime-stacks").count()
        self.assertEqual(colours[GC], 0)
        self.assertAlmostEqual(colours[MODULE_MAIN] / picture.count()[MODULE_MAIN], 1, delta=0.05)

    def test_without_a_profile_both_views_say_how_to_record_one(self):
        for view in "profile", "stacks":
            text = self.read(NO_PROFILE, "--view", view)
            self.assertIn("This log has no time profile\nCompile with -prof", text)

    def test_refusals_write_nothing(self):
        for status, *options in (
            (2, "--invert"),
            (2, "--view=stacks", "--search=main"),
            (1, "--view=profile", "--from=1000s"),
        ):
            self.run_cli("export", "-o", "graph.png", *options, LOG, status=status)
        self.assertEqual(list(self.folder.iterdir()), [])
