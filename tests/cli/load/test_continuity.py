"""Logs that begin in mid-run, and files that hold several logs."""

import gzip
import json
import lzma
import re
import struct

from harness import FIXTURES, CliTest

LATE = FIXTURES / "socket-late.eventlog"
OLD = FIXTURES / "ghc9.0-server.eventlog"
NEW = FIXTURES / "ghc9.10-server.eventlog"
CHILD = FIXTURES / "ghc9.10-forked-child.eventlog"
MS = 1_000_000
SPARKS, CAP_CREATE, ALLOCATED, BLOCK = 34, 45, 49, 18


def make_log(start, creates=()):
    """Two capabilities, whose totals are 1000 at `start` and 1500 a millisecond later."""

    def event(number, time, layout, *values):
        return struct.pack(">HQ" + layout, number, time, *values)

    def block(cap, events):
        return event(BLOCK, 0, "IQH", 24 + len(events), 0, cap) + events

    sizes = {SPARKS: 56, CAP_CREATE: 2, ALLOCATED: 12, BLOCK: 14}
    types = b"".join(b"etb\0" + struct.pack(">HH8x", *size) + b"ete\0" for size in sizes.items())
    samples = b"".join(
        event(ALLOCATED, time, "IQ", 0, total) + event(SPARKS, time, "7Q", *[total] * 7)
        for time, total in ((start, 1000), (start + MS, 1500))
    )
    creations = b"".join(event(CAP_CREATE, start, "H", cap) for cap in creates)
    blocks = block(0, samples) + block(1, samples) + block(0xFFFF, creations)
    return b"hdrbhetb" + types + b"hetehdredatb" + blocks + b"\xff\xff"


class MidRunTest(CliTest):
    def allocated(self, *arguments):
        return self.ask("summary", *arguments).get("allocated_bytes", 0)

    def test_a_late_connection_counts_from_its_first_samples(self):
        first, last = {}, {}
        text = self.run_cli("show", LATE).stdout
        for cap, total in re.findall(r"cap (\d+): allocated on heap capset 0: (\d+)", text):
            first.setdefault(cap, int(total))
            last[cap] = int(total)
        self.assertEqual(self.allocated(LATE), sum(last.values()) - sum(first.values()))
        self.assertEqual(self.allocated(LATE) >> 20, 293)

    def test_only_a_capability_that_was_at_work_before_leaves_out_its_first_sample(self):
        for start, creates, want in (
            (300 * MS, (), 500 + 500),
            (300 * MS, (1,), 500 + 1500),
            (300 * MS, (0, 1), 1500 + 1500),
            (1 * MS, (), 1500 + 1500),
        ):
            summary = self.ask("summary", self.write("log", make_log(start, creates)))
            self.assertEqual(summary["allocated_bytes"], want, (start, creates))
            for counter in "created", "dud", "overflowed", "converted", "gcd", "fizzled":
                self.assertEqual(summary["sparks"][counter], want, (start, creates))

    def test_a_forked_child_has_the_totals_that_its_runtime_reports(self):
        self.assertEqual(self.allocated(CHILD), 1609328 + 27256656)

    def test_ranges_and_slices_add_up(self):
        whole = self.allocated(LATE)
        for edge in "1.7s", "2s":
            parts = []
            for option in "--from", "--to":
                self.run_cli("cut", LATE, option, edge, "-o", option[2:] + edge)
                parts.append(self.allocated(option[2:] + edge))
                self.assertEqual(parts[-1], self.allocated(LATE, option, edge), (option, edge))
            self.assertEqual(sum(parts), whole)

    def test_a_merge_adds_up(self):
        for name, logs in ("first", (LATE, NEW)), ("second", (NEW, LATE)):
            self.run_cli("merge", name, *logs)
            self.assertEqual(self.allocated(name), self.allocated(NEW) + self.allocated(LATE))

    def test_a_comparison_has_the_same_total(self):
        numbers = re.findall(r"\d+", json.dumps(self.ask("compare", LATE, NEW)))
        self.assertIn(str(self.allocated(LATE)), numbers)


class JoinedTest(CliTest):
    def assert_refused(self, content, offset):
        done = self.run_cli("summary", self.write("joined", content), status=1)
        self.assertRegex(done.stderr, rf"at byte {offset},.*hectograph-cli merge")

    def test_two_runs(self):
        for first, second in (OLD, NEW), (NEW, OLD), (OLD, OLD), (NEW, CHILD), (NEW, LATE):
            self.assert_refused(first.read_bytes() + second.read_bytes(), first.stat().st_size)

    def test_compressed_members(self):
        for compress in gzip.compress, lzma.compress:
            members = compress(OLD.read_bytes()) + compress(NEW.read_bytes())
            self.assert_refused(members, OLD.stat().st_size)

    def test_a_run_after_one_that_was_killed(self):
        killed = (FIXTURES / "ghc9.10-killed-early.eventlog").read_bytes()
        self.assert_refused(killed + NEW.read_bytes(), len(killed))

    def test_a_run_after_one_that_ends_anywhere(self):
        log = (FIXTURES / "disabled-caps.eventlog").read_bytes()
        # Before this size all events have the time 0, so the next header is a harmless restart.
        for size in range(1330, len(log), 3):
            done = self.run_cli("summary", self.write("joined", log[:size] + log), status=1)
            self.assertIn(f"at byte {size},", done.stderr)

    def test_slices(self):
        self.run_cli("cut", LATE, "--to", "2s", "-o", "first")
        self.run_cli("cut", LATE, "--from", "2s", "-o", "second")
        first, second = ((self.folder / name).read_bytes() for name in ("first", "second"))
        self.assert_refused(first + second, len(first))

    def test_a_restart_is_one_run(self):
        for name in "ghc9.0-restarted", "ghc9.10-restarted":
            summary = self.ask("summary", FIXTURES / f"{name}.eventlog")
            self.assertEqual(summary["state"], "complete")
        both = self.write("both", make_log(20 * MS) + make_log(30 * MS))
        self.assertEqual(self.ask("summary", both)["last_ns"], 31 * MS)
