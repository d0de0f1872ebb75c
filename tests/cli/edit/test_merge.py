"""The merge command."""

import lzma
import re
import struct
from collections import Counter

from harness import FIXTURES, CliTest

OLD = FIXTURES / "ghc9.0-server.eventlog"
NEW = FIXTURES / "ghc9.10-server.eventlog"
SPARKS = FIXTURES / "ghc9.0-sparks-full.eventlog"
PROFILE = FIXTURES / "profile/ghc9.0-leak-time.eventlog.xz"
BY_INFO_TABLE = FIXTURES / "ghc9.10-leak-hi.eventlog"
BY_COST_CENTRE = FIXTURES / "heap/ghc9.0-leak-hc.eventlog.xz"
BY_BIOGRAPHY = FIXTURES / "heap/ghc9.0-leak-hb.eventlog.xz"


class MergeTest(CliTest):
    def find(self, pattern, log):
        return re.findall(pattern, self.run_cli("show", log).stdout, re.MULTILINE)

    def test_figures_add_up(self):
        logs = OLD, NEW, SPARKS
        self.run_cli("merge", "out", *logs)
        parts, whole = [self.ask("summary", log) for log in logs], self.ask("summary", "out")
        for key in (
            "events capabilities running_ns gc_work_ns allocated_bytes copied_bytes tasks".split()
        ):
            self.assertEqual(whole[key], sum(part[key] for part in parts), key)
        self.assertEqual(
            whole["sparks_by_capability"],
            [row for part in parts for row in part["sparks_by_capability"]],
        )

    def test_threads_stay_apart(self):
        def threads(log):
            rows = self.ask("threads", log)["threads"]
            return [(row["label"], row["running_ns"]) for row in rows]

        self.run_cli("merge", "out", OLD, NEW)
        self.assertEqual(Counter(threads("out")), Counter(threads(OLD) + threads(NEW)))

    def test_second_copy_shares_no_id_with_the_first(self):
        for log, patterns in {
            SPARKS: [
                r"stealing a spark from cap (\d+)",
                r"creating spark thread (\d+)",
                r"created capset (\d+)",
                r"task (0x\w+) created",
                r"OS kernel thread (\d+)",
            ],
            OLD: [r"migrating thread \d+ to cap (\d+)", r"waking up thread \d+ on cap (\d+)"],
            PROFILE: [r"cap no (\d+)", r"cost centre stack (\d+)", r": cost centre (\d+)"],
            BY_INFO_TABLE: [r"Info Table: (\w+)"],
        }.items():
            self.run_cli("merge", "out", log, log)
            for pattern in patterns:
                ids = set(self.find(pattern, log))
                self.assertTrue(ids, pattern)
                self.assertEqual(len(set(self.find(pattern, "out"))), 2 * len(ids), pattern)

    def test_aligns_by_wall_clock(self):
        def dates_of_zero(log):
            found = self.find(r"^(\d+): capset \d+: wall clock time (\d+)s (\d+)ns", log)
            return [int(seconds) * 10**9 + int(ns) - int(time) for time, seconds, ns in found]

        earliest = min(dates_of_zero(OLD) + dates_of_zero(NEW))
        for logs in (OLD, NEW), (NEW, OLD):
            self.run_cli("merge", "out", *logs)
            self.assertEqual(dates_of_zero("out"), [earliest, earliest])

    def test_heaps_add_up_while_they_last(self):
        peak = {log: self.ask("summary", log)["max_residency_bytes"] for log in (OLD, NEW)}
        self.run_cli("merge", "together", OLD, OLD)
        self.assertEqual(self.ask("summary", "together")["max_residency_bytes"], 2 * peak[OLD])
        self.run_cli("merge", "in-turn", OLD, NEW)
        self.assertEqual(self.ask("summary", "in-turn")["max_residency_bytes"], max(peak.values()))

    def test_keeps_the_first_heap_profile(self):
        def bands(log):
            found = self.ask("heap", "--bands", 0, log)["bands"]
            return sorted((band["label"], band["bytes"]) for band in found)

        for kept, lost in (BY_INFO_TABLE, BY_COST_CENTRE), (BY_COST_CENTRE, BY_INFO_TABLE):
            warning = self.run_cli("merge", "out", PROFILE, kept, lost).stderr
            self.assertIn(f"{lost}: Its heap profile is left out", warning)
            self.assertEqual(bands("out"), bands(kept))

    def test_like_heap_profiles_add_up(self):
        def totals(log):
            sums, census = {}, None
            for time, bio, size in self.find(
                r"^(\d+): (?:start heap prof sample \d+(?: at time (\d+))?|.*residency (\d+))", log
            ):
                census = census if size else int(bio or time)
                sums[census] = sums.get(census, 0) + int(size or 0)
            return [sums[time] for time in sorted(sums)]

        def names(log):
            bands = self.ask("heap", "--bands", 0, log)["bands"]
            return {band["label"] for band in bands if not band["label"].startswith("0x")}

        for log in BY_INFO_TABLE, BY_COST_CENTRE, BY_BIOGRAPHY:
            self.assertEqual(self.run_cli("merge", "out", log, log).stderr, "")
            self.assertGreater(max(totals(log)), 0)
            self.assertEqual(totals("out"), [2 * total for total in totals(log)])
            self.assertEqual(names("out"), names(log))

        # The slice ends halfway, and then counts no more.
        half = self.ask("summary", BY_COST_CENTRE)["last_ns"] // 2
        self.run_cli("cut", BY_COST_CENTRE, f"--to={half}ns", "-o", "half")
        self.run_cli("merge", "out", "half", BY_COST_CENTRE)
        whole, early = totals(BY_COST_CENTRE), totals("half")
        self.assertEqual(totals("out"), [2 * total for total in early] + whole[len(early):])

    def test_warns_of_unlike_ticks(self):
        [(time, tick)] = self.find(r"^(\d+): start time profiling, tick interval (\d+)", PROFILE)
        old, new = (struct.pack(">HQQ", 168, int(time), int(tick) * n) for n in (1, 2))
        slow = self.write("slow", lzma.decompress(PROFILE.read_bytes()).replace(old, new))
        self.assertIn("another tick", self.run_cli("merge", "out", PROFILE, slow).stderr)
        self.assertEqual(self.run_cli("merge", "out", OLD, PROFILE, PROFILE).stderr, "")

    def test_log_without_a_date_starts_with_the_first(self):
        undated = FIXTURES / "equal-times.eventlog"
        self.assertIn("when it was recorded", self.run_cli("merge", "out", undated, OLD).stderr)
        for key in "first_ns", "last_ns":
            self.assertEqual(self.ask("summary", "out")[key], self.ask("summary", OLD)[key])

    def test_refusals_write_nothing(self):
        log = self.write("in", OLD.read_bytes())
        self.run_cli("merge", log, NEW, status=2)
        self.assertIn("overwrite", self.run_cli("merge", log, NEW, log, status=1).stderr)
        self.run_cli("merge", "out", log, FIXTURES / "not-a-log.eventlog", status=1)
        self.assertEqual(list(self.folder.iterdir()), [log])
        self.assertEqual(log.read_bytes(), OLD.read_bytes())
