"""`profile` and its speedscope form, against the runtime's own .prof of the same run."""

import json
import re
from collections import Counter

from harness import FIXTURES, CliTest

LOG = FIXTURES / "profile/ghc9.0-leak-time.eventlog.xz"
REPORT = (FIXTURES / "profile/ghc9.0-leak-time.prof").read_text()
TICKS = int(re.search(r"\((\d+) ticks", REPORT)[1])


def read_stacks():
    """The share of time of each stack in the report's tree."""
    shares, path = Counter(), []
    for indent, label, module, share in re.findall(
        r"^( *)(\S+) +(\S+) +\S+ +\d+ +\d+ +([\d.]+)(?: +[\d.]+){3}$", REPORT, re.M
    ):
        path[len(indent):] = [f"{module}.CAF" if label == "CAF" else label]
        shares[";".join(path)] += float(share)
    return +shares


class ProfileTest(CliTest):
    def fold(self, *options):
        lines = self.run_cli("profile", LOG, "--folded", *options).stdout.splitlines()
        return {stack: int(count) for stack, count in (line.rsplit(" ", 1) for line in lines)}

    def test_cost_centres_equal_the_report(self):
        got = self.ask("profile", LOG, "--hide-runtime")
        self.assertEqual((got["samples"], got["tick_ns"]), (TICKS, 1_000_000))
        shares = {
            (row["label"], row["module"], row["location"]): 100 * row["self_samples"] / TICKS
            for row in got["cost_centres"]
        }
        rows = re.findall(r"^(\S+) +(\S+) +(\S+) +([\d.]+) +[\d.]+$", REPORT, re.M)
        self.assertEqual(len(rows), 4)
        for *centre, share in rows:
            self.assertEqual(f"{shares[tuple(centre)]:.1f}", share)

    def test_stacks_equal_the_report(self):
        got = {stack: round(100 * n / TICKS, 1) for stack, n in self.fold("--hide-runtime").items()}
        self.assertEqual(got, read_stacks())

    def test_totals_follow_the_stacks_and_keep_gc(self):
        stacks = self.fold()
        self.assertGreater(stacks["MAIN;GC"], 0)
        for row in self.ask("profile", LOG)["cost_centres"]:
            total = sum(n for stack, n in stacks.items() if row["label"] in stack.split(";"))
            self.assertEqual(row["total_samples"], total)

    def test_adjoining_ranges_add_up(self):
        before, after = (Counter(self.fold(flag, "200ms")) for flag in ("--to", "--from"))
        self.assertTrue(before and after)
        self.assertEqual(before + after, self.fold())

    def test_speedscope_has_the_same_stacks(self):
        self.run_cli("convert", LOG, "-o", "out.speedscope.json")
        got = json.loads((self.folder / "out.speedscope.json").read_text())
        names = [frame["name"] for frame in got["shared"]["frames"]]
        (profile,) = got["profiles"]
        stacks = Counter(";".join(names[i] for i in sample) for sample in profile["samples"])
        self.assertEqual(stacks, self.fold())
        self.assertEqual(sum(profile["weights"]), profile["endValue"])
        self.assertEqual(profile["weights"], [1_000_000] * len(profile["samples"]))

    def test_a_log_without_one_says_how_to_record_it(self):
        other = FIXTURES / "ghc9.0-server.eventlog"
        self.assertIn("+RTS -p", self.run_cli("profile", other).stdout)
        done = self.run_cli("convert", other, "-o", "x.speedscope.json", status=1)
        self.assertIn("+RTS -p", done.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_cost_centre_without_a_label_is_named_by_its_place(self):
        log, name = FIXTURES / "empty-scc.eventlog", "App (App.hs:1:1-9)"
        labels = {row["id"]: row["label"] for row in self.ask("profile", log)["cost_centres"]}
        self.assertEqual(labels[2], name)
        self.assertIn(f"\n{name} ", self.run_cli("profile", log).stdout)
        self.assertIn(f"2,{name},App", self.run_cli("profile", log, "--csv").stdout)
        self.assertIn(f"MAIN;close;{name} 2\n", self.run_cli("profile", log, "--folded").stdout)
        self.assertIn(f'"{name}"', self.run_cli("compare", log, log, "--json").stdout)

        self.run_cli("convert", log, "-o", "out.speedscope.json")
        frames = json.loads((self.folder / "out.speedscope.json").read_text())["shared"]["frames"]
        self.assertIn(name, [frame["name"] for frame in frames])

        bands = [band["label"] for band in self.ask("heap", log)["bands"]]
        self.assertEqual(bands, [f"{name}/close", "close", name])
