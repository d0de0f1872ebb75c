"""`summary` against what the runtime itself printed for `+RTS -s`, and against itself."""

import random
import re
from collections import Counter

from harness import FIXTURES, CliTest

MILLISECOND = 10**6
MEBIBYTE = 2**20

# All other figures of a range are sums.
OF_THE_WHOLE_LOG = {"state", "events", "capabilities", "first_ns", "last_ns", "tasks"}


def numbers(pattern, text):
    return [int(digits.replace(",", "")) for digits in re.search(pattern, text).groups()]


def elapsed_ns(line, stats):
    """Only profiling builds print the lines RP and PROF."""
    found = re.search(rf"{line} +time +\S+ +\( *(\S+)s elapsed\)", stats)
    return round(float(found[1]) * 1e9) if found else 0


def seconds(nanoseconds, decimals):
    return f"{nanoseconds / 1e9:.{decimals}f}"


def flatten(summary):
    """The figures of a range, by (table, row, key)."""
    rows = {("", 0): {k: v for k, v in summary.items() if k not in OF_THE_WHOLE_LOG}}
    rows["sparks", 0] = summary.get("sparks", {})
    rows |= {("gc", row["generation"]): row for row in summary.get("gc", [])}
    rows |= {("cap", i): row for i, row in enumerate(summary.get("sparks_by_capability", []))}
    return Counter({
        (*place, key): value
        for place, row in rows.items()
        for key, value in row.items()
        if isinstance(value, int) and key != "generation"
    })  # fmt: skip


class RuntimeReportTest(CliTest):
    def check_bytes(self, got, stats):
        for pattern, *keys in (
            (r"(\S+) bytes allocated", "allocated_bytes"),
            (r"(\S+) bytes copied", "copied_bytes"),
            (r"(\S+) bytes maximum residency \((\d+)", "max_residency_bytes", "residency_samples"),
            (r"(\S+) bytes maximum slop", "max_slop_bytes"),
        ):
            self.assertEqual([got[key] for key in keys], numbers(pattern, stats), keys)
        self.assertEqual([got["max_memory_bytes"] // MEBIBYTE], numbers(r"(\d+) MiB total", stats))

    def check_collections(self, got, stats):
        self.assertEqual(
            [
                (
                    *(str(row[key]) for key in ("generation", "collections", "parallel")),
                    seconds(row["pause_ns"], 3),
                    seconds(row["pause_ns"] / row["collections"], 4),
                    seconds(row["max_pause_ns"], 4),
                )
                for row in got["gc"]
            ],
            re.findall(r"Gen +(\d+) +(\d+) colls, +(\d+) par +\S+ +(\S+)s +(\S+)s +(\S+)s", stats),
        )

    def check_work_balance(self, got, stats):
        balanced, copied = got["parallel_balanced_bytes"], got["parallel_copied_bytes"]
        self.assertEqual(
            [f"{100 * balanced / copied:.2f}"] if balanced else [],
            re.findall(r"work balance: (\S+)%", stats),
        )

    def check_sparks(self, got, stats):
        if "SPARKS" not in stats:
            self.assertNotIn("sparks", got)
            return
        sparks = got["sparks"]
        total = sparks["created"] + sparks["dud"] + sparks["overflowed"]
        self.assertEqual(
            [total, *(sparks[key] for key in ("converted", "overflowed", "dud", "gcd", "fizzled"))],
            numbers(r"SPARKS: (\d+) \((\d+) \w+, (\d+) \w+, (\d+) \w+, (\d+) GC'd, (\d+)", stats),
        )
        for key, count in sparks.items():
            self.assertEqual(sum(row[key] for row in got["sparks_by_capability"]), count)

    def check_tasks(self, got, stats):
        (tasks,) = numbers(r"TASKS: (\d+)", stats) if "TASKS" in stats else [1]
        if " syncs," in stats:  # the non-moving collector's threads log no creation
            self.assertLess(got["tasks"], tasks)
        else:
            self.assertEqual(got.get("tasks", 1), tasks)

    def check_times(self, got, stats):
        pauses = sum(row["pause_ns"] for row in got["gc"])
        parts = [elapsed_ns(line, stats) for line in ("GC", "RP", "PROF")]
        rounding = MILLISECOND / 2 * max(sum(map(bool, parts)), 1)
        self.assertAlmostEqual(pauses, sum(parts), delta=rounding)
        self.assertAlmostEqual(got["elapsed_ns"], elapsed_ns("Total", stats), delta=MILLISECOND)

    def test_figures_equal_the_runtimes(self):
        reports = sorted(FIXTURES.glob("*.stats"))
        self.assertTrue(reports)
        for report in reports:
            got = self.ask("summary", report.with_suffix(".eventlog"))
            for check in (
                self.check_bytes, self.check_collections, self.check_work_balance,
                self.check_sparks, self.check_tasks, self.check_times,
            ):  # fmt: skip
                with self.subTest(report.name, check=check.__name__):
                    check(got, report.read_text())


class RangeTest(CliTest):
    def choose_cuts(self, log, whole):
        """Some anywhere, and some at the very events that ranges might count twice or never."""
        chooser = random.Random(log.name)
        events = self.run_cli("show", log, "--kind", "gc,heap,spark").stdout
        times = [int(time) for time in re.findall(r"^(\d+): ", events, re.MULTILINE)]
        anywhere = range(whole["first_ns"], whole["last_ns"])
        return sorted({*chooser.sample(anywhere, 3), *chooser.sample(times, 5), times[-1]})

    def test_adjoining_ranges_add_up_to_the_whole(self):
        for name in (
            "ghc9.0-server", "ghc9.0-sparks-sampled", "ghc9.10-leak-hi", "ghc9.10-restarted",
            "ghc9.10-forked-child", "cut-mid-event", "spliced-event",
        ):  # fmt: skip
            with self.subTest(name):
                log = FIXTURES / f"{name}.eventlog"
                whole = self.ask("summary", log)
                cuts = self.choose_cuts(log, whole)
                starts = [[]] + [["--from", f"{cut}ns"] for cut in cuts]
                ends = [["--to", f"{cut}ns"] for cut in cuts] + [[]]
                joined = Counter()
                for start, end in zip(starts, ends):
                    part = self.ask("summary", log, *start, *end)
                    self.check_states_fill_the_range(part)
                    for place, value in flatten(part).items():
                        is_peak = place[-1].startswith("max_")
                        joined[place] = (max if is_peak else sum)((joined[place], value))
                self.assertEqual(dict(joined), dict(flatten(whole)))

    def check_states_fill_the_range(self, got):
        states = "running_ns", "gc_work_ns", "gc_wait_ns", "census_ns"
        states += "idle_ns", "disabled_ns", "missing_ns"
        self.assertEqual(sum(got[key] for key in states), got["capabilities"] * got["elapsed_ns"])
