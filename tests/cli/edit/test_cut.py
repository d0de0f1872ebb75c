"""The cut command. test-cut.c compares the figures of slices."""

import shutil
import struct
import subprocess
import unittest

from blocks import END, HEADER, overlapping_requests
from harness import FIXTURES, CliTest

SERVER = FIXTURES / "ghc9.0-server.eventlog"
SHARED_LOGS = FIXTURES.parents[2] / "shared/logs"
RANGE = "--from", "30ms", "--to", "50ms"


def make_log_with_secrets():
    texts = {24: b"app secret", 30: b"\0\0\0\0app\0secret\0", 31: b"\0\0\0\0KEY=secret\0", 19: b""}
    types = b"".join(b"etb\0" + struct.pack(">HHII", id_, 0xFFFF, 0, 0) + b"ete\0" for id_ in texts)
    events = b"".join(
        struct.pack(">HQH", id_, 10 * (i + 1), len(text)) + text
        for i, (id_, text) in enumerate(texts.items())
    )
    return b"hdrbhetb" + types + b"hetehdredatb" + events + b"\xff\xff"


class CutTest(CliTest):
    def events(self, log):
        return self.run_cli("show", log).stdout.partition("\nEvents:\n")[2].splitlines()

    def check_whole_copy(self, log):
        self.run_cli("cut", "--environment", log, "-o", "out")
        there, here = self.ask("summary", log), self.ask("summary", "out")
        self.assertEqual(here["state"], "complete")
        for key in "capabilities", "running_ns", "allocated_bytes", "gc", "sparks":
            self.assertEqual(here.get(key), there.get(key), key)

        self.assertTrue(self.events("out") == self.events(log), "The events differ")

    def test_overlapping_instances_stay_paired(self):
        whole = self.write("whole", b"".join([HEADER, *overlapping_requests(12, 60), END]))

        # The slow instance begins more than a second before the last of these.
        for start in "0.55s", "4.05s", "7.55s":
            self.run_cli("cut", whole, f"--from={start}", "-o", "once")
            self.run_cli("cut", "once", f"--from={start}", "--to=20s", "-o", "twice")
            expected = self.ask("intervals", whole, f"--from={start}")
            for log in "once", "twice":
                got = self.ask("intervals", log)
                self.assertEqual(got["intervals"], expected["intervals"])
                self.assertEqual(got["unopened"], 3)

    def test_slice_has_the_figures_of_its_range(self):
        self.run_cli("cut", *RANGE, "-o", "out", SERVER)
        there, here = self.ask("summary", *RANGE, SERVER), self.ask("summary", "out")
        self.assertEqual((here["first_ns"], here["last_ns"]), (30_000_000, 50_000_000))
        for key in "elapsed_ns", "running_ns", "allocated_bytes", "copied_bytes":
            self.assertEqual(here[key], there[key], key)
            self.assertGreater(here[key], 0)

    def test_slice_has_the_runs_of_its_range(self):
        self.run_cli("cut", *RANGE, "-o", "out", SERVER)
        there, here = (
            (
                self.ask("histogram", "--of", "runs", *log)["count"],
                {row["id"]: row["runs"] for row in self.ask("threads", *log)["threads"]},
            )
            for log in ((*RANGE, SERVER), ("out",))
        )
        self.assertEqual(here, there)
        self.assertGreater(here[0], 100)

    def test_slice_of_an_interval_has_it_whole(self):
        start, stop = (
            self.run_cli("show", "--grep", f"^{word} .*batch", SERVER).stdout.split("Events:\n")[1]
            for word in ("START", "STOP")
        )
        first, last = (int(lines.split(":")[0]) for lines in (start, stop))
        self.run_cli("cut", f"--from={first}ns", f"--to={last}ns", "-o", "out", SERVER)
        longest = max(row["max_ns"] for row in self.ask("intervals", "out")["intervals"])
        self.assertEqual(longest, last - first)

    def test_broken_logs_come_out_clean(self):
        for name in "spliced-event", "cut-mid-event", "ghc9.0-restarted", "from-a-newer-ghc":
            with self.subTest(name):
                self.check_whole_copy(FIXTURES / f"{name}.eventlog")

    @unittest.skipUnless(SHARED_LOGS.is_dir(), "needs ../shared/logs")
    def test_every_shared_log_keeps_its_events(self):
        unusable = {"empty", "not-a-log", "text-mode-transfer"}
        patterns = [f"*/*.eventlog{suffix}" for suffix in ("", ".gz", ".xz", ".zst")]
        logs = [log for pattern in patterns for log in SHARED_LOGS.glob(pattern)]
        self.assertGreater(len(logs), len(unusable))
        for log in logs:
            if log.name == "bad-crc.eventlog.gz":
                self.run_cli("cut", log, "-o", "out", status=1)
            elif log.stem not in unusable:
                with self.subTest(log.name):
                    self.check_whole_copy(log)

    def test_redact(self):
        log = self.write("in", make_log_with_secrets())
        for edges in (), ("--from", "35ns"), ("--to", "15ns"):
            self.run_cli("cut", *edges, "-o", "out", log)
            self.assertEqual((self.folder / "out").read_bytes().count(b"secret"), 2)
            self.run_cli("cut", *edges, "--redact", "-o", "out", log)
            self.assertNotIn(b"secret", (self.folder / "out").read_bytes())

    def test_refusals_write_nothing(self):
        log = self.write("in", SERVER.read_bytes())
        self.run_cli("cut", log, status=2)
        self.assertIn("overwrite", self.run_cli("cut", log, "-o", log, status=1).stderr)
        self.assertIn("outside", self.run_cli("cut", log, "--from=9s", "-o", "x", status=1).stderr)
        self.run_cli("cut", FIXTURES / "heap/ghc9.0-leak-hT.hp.xz", "-o", "x", status=1)
        self.assertEqual(list(self.folder.iterdir()), [log])
        self.assertEqual(log.read_bytes(), SERVER.read_bytes())

    @unittest.skipUnless(shutil.which("ghc-events"), "needs ghc-events")
    def test_ghc_events_accepts_slices_and_merged_logs(self):
        self.run_cli("cut", *RANGE, "-o", "slice", SERVER)
        self.run_cli("merge", "merged", "slice", "slice")
        for log in "slice", "merged":
            for kind in "threads", "threadrun", "threadpool", "tasks":
                verdict = subprocess.check_output(
                    ["ghc-events", "validate", kind, self.folder / log], text=True
                )
                self.assertRegex(verdict[:300], "^Valid", (log, kind))
