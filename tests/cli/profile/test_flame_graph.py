"""export --view profile and --view stacks."""

from harness import FIXTURES, CliTest

LOG = FIXTURES / "profile/ghc9.0-leak-time.eventlog.xz"
NO_PROFILE = FIXTURES / "ghc9.0-server.eventlog"


class FlameGraphTest(CliTest):
    def draw(self, *options, log=LOG):
        self.run_cli("export", "--view=profile", "-o", "graph.png", *options, log)
        return (self.folder / "graph.png").read_bytes()

    def test_each_option_changes_the_picture(self):
        options = "--scale=1 --invert --hide-runtime --search=in --from=20ms --view=stacks".split()
        self.assertEqual(len({self.draw(option) for option in options}), len(options))

    def test_stacks_can_leave_out_the_runtime(self):
        plain = self.draw("--view=stacks")
        self.assertNotEqual(self.draw("--view=stacks", "--hide=runtime-stacks"), plain)

    def test_without_a_profile_both_views_give_the_same_note(self):
        self.assertEqual(self.draw(log=NO_PROFILE), self.draw("--view=stacks", log=NO_PROFILE))

    def test_refusals_write_nothing(self):
        for status, *options in (
            (2, "--invert"),
            (2, "--view=stacks", "--search=main"),
            (1, "--view=profile", "--from=1000s"),
        ):
            self.run_cli("export", "-o", "graph.png", *options, LOG, status=status)
        self.assertEqual(list(self.folder.iterdir()), [])
