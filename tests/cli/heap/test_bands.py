"""The heap command."""

import csv
import io

from harness import FIXTURES, CliTest

BY_INFO_TABLE = FIXTURES / "ghc9.10-leak-hi.eventlog"
BY_CLOSURE_TYPE = FIXTURES / "heap/ghc9.0-leak-hT.eventlog.xz"
BY_COST_CENTRE = FIXTURES / "heap/ghc9.0-leak-hc.eventlog.xz"


def labels(heap):
    return [band["label"] for band in heap["bands"]]


def totals(heap):
    return [sum(census) for census in zip(*(band["bytes"] for band in heap["bands"]))]


class BandsTest(CliTest):
    def write_profile(self, *censuses):
        lines = ['JOB "a"', 'DATE "b"', 'SAMPLE_UNIT "seconds"', 'VALUE_UNIT "bytes"']
        for time, census in enumerate(censuses, 1):
            samples = [f"{label}\t{size}" for label, size in census.items()]
            lines += [f"BEGIN_SAMPLE {time}.0", *samples, f"END_SAMPLE {time}.0"]
        return self.write("made.hp", "\n".join(lines + [""]).encode())

    def test_the_leak_comes_first(self):
        for log, leaks in [
            (BY_CLOSURE_TYPE, {"main:Main.Visit", "THUNK_1_0"}),
            (BY_COST_CENTRE, {"remember/main.\\/main"}),
            (BY_INFO_TABLE, {"Visit", "I#", ":", "remember"}),
        ]:
            with self.subTest(log.name):
                bands = self.ask("heap", log, "--sort", "leak", "--bands", 0)["bands"]
                self.assertEqual({band["label"].split()[0] for band in bands[:len(leaks)]}, leaks)
                flags = [band["likely_leak"] for band in bands]
                self.assertEqual(flags, [index < len(leaks) for index in range(len(bands))])

    def test_own_data_leads_among_equal_leaks(self):
        names = "Integer", "THUNK_1_0", "<Main.sat_s4e8>", "base:GHC.Maybe.Just", "Visit"
        made = self.write_profile(*(dict.fromkeys(names, 100 * i) for i in range(1, 9)))
        for log in BY_CLOSURE_TYPE, BY_INFO_TABLE, made:
            with self.subTest(log.name):
                self.assertIn("Visit", labels(self.ask("heap", log, "--sort", "leak"))[0])

    def test_every_choice_of_bands_adds_up(self):
        whole = totals(self.ask("heap", BY_INFO_TABLE, "--bands", 0))
        for options in [], ["--sort", "leak"], ["--group", "module"], ["--group", "type"]:
            with self.subTest(options):
                heap = self.ask("heap", BY_INFO_TABLE, "--bands", 2, *options)
                self.assertEqual(labels(heap)[2:], ["OTHER"])
                self.assertEqual(totals(heap), whole)

    def test_only_growth_brings_a_small_band_out(self):
        log = self.write_profile(*({"10": 900, "9": 800, "1": 1 + i} for i in range(8)))
        for options, expected in [
            ([], ["10", "9"]),
            (["--reverse"], ["9", "10"]),
            (["--sort", "name"], ["9", "10"]),
            (["--sort", "stddev"], ["10", "9"]),
            (["--sort", "growth"], ["1", "10"]),
            (["--sort", "leak", "--reverse"], ["10", "1"]),
        ]:
            with self.subTest(options):
                heap = self.ask("heap", log, "--bands", 2, *options)
                self.assertEqual(labels(heap), expected + ["OTHER"])

    def test_a_range_ranks_anew(self):
        log = self.write_profile({"early": 900}, {"early": 900}, {"late": 5}, {"late": 7})
        heap = self.ask("heap", log, "--from", "3s", "--to", "5s")
        self.assertEqual(heap["times_ns"], [3_000_000_000, 4_000_000_000])
        self.assertEqual([(b["label"], b["bytes"]) for b in heap["bands"]], [("late", [5, 7])])

    def test_csv(self):
        log = self.write_profile({'=a,"b"': 30}, {'=a,"b"': 10})
        [row] = csv.DictReader(io.StringIO(self.run_cli("heap", log, "--csv").stdout))
        keys = "label", "peak_bytes", "byte_seconds", "stddev_bytes", "bytes_per_second"
        self.assertEqual([row[key] for key in keys], ['\'=a,"b"', "30", "20", "10", "-20"])
        self.assertEqual(labels(self.ask("heap", log)), ['=a,"b"'])

    def test_text(self):
        text = self.run_cli("heap", BY_COST_CENTRE, "--group", "stack").stdout
        self.assertRegex(text, r"Breakdown +cost centre \(-hc\)\nPeriod +10.0 ms\n")
        self.assertRegex(text, r"likely {8}remember \(Leak.hs:19:")

    def test_says_what_is_not_recorded(self):
        self.assertIn("-hT", self.run_cli("heap", FIXTURES / "ghc9.0-server.eventlog").stdout)
        self.assertEqual(self.ask("heap", FIXTURES / "ghc9.0-server.eventlog")["bands"], [])
        self.assertIn("-hc", self.run_cli("heap", BY_CLOSURE_TYPE, "--group", "stack").stderr)

    def test_wrong_calls(self):
        for options in ["--bands", -1], ["--sort", "age"], ["--group", ""], ["--json", "--csv"]:
            self.run_cli("heap", BY_INFO_TABLE, *options, status=2)
