"""`watch` saves the end of a stream when a bound is exceeded."""

import struct
import subprocess

from blocks import END, HEADER, SECOND, block, migrate, overlapping_requests, run
from harness import CLI, FIXTURES, CliTest

LOG = FIXTURES / "ghc9.0-server.eventlog"


class WatchTest(CliTest):
    def watch_blocks(self, blocks, *options, end=END):
        """Returns the logs that were saved."""
        with self.write("in", b"".join([HEADER, *blocks, end])).open("rb") as stream:
            self.said = self.run_cli("watch", "-", *options, stdin=stream).stderr
        return sorted(self.folder.glob("*.eventlog"))

    def get_longest(self, log):
        return max(each["max_ns"] for each in self.ask("intervals", log)["intervals"])

    def watch(self, *options):
        """Returns the logs that were saved."""
        with LOG.open("rb") as stream:
            self.run_cli("watch", "-", *options, stdin=stream)
        return sorted(self.folder.glob("*.eventlog"))

    def test_only_the_last_stretch_is_saved(self):
        (saved,) = self.watch("--last=20ms")
        end = self.ask("summary", LOG)["elapsed_ns"]
        last = self.ask("summary", LOG, f"--from={end - 10_000_000}ns")
        kept = self.ask("summary", saved)
        self.assertGreaterEqual(kept["running_ns"], last["running_ns"])
        self.assertLess(kept["running_ns"], self.ask("summary", LOG)["running_ns"])

    def test_threads_keep_the_labels_of_dropped_blocks(self):
        def label(thread, text):
            return 44, struct.pack(">HI", 4 + len(text), thread) + text

        blocks = [block(10, label(1, b"first"), label(2, b"gone"), *run(2, 5))]
        blocks += [block(20, label(1, b"worker"))]
        blocks += [block(second * 10**9, *run(1, 3)) for second in range(1, 9)]
        self.watch_blocks(blocks, "--last=3s")

        threads = self.ask("threads", "saved.eventlog")["threads"]
        self.assertEqual([(row["id"], row["label"]) for row in threads], [(1, "worker")])
        self.assertNotIn(b"gone", (self.folder / "saved.eventlog").read_bytes())

    def test_a_pause_must_exceed_its_bound(self):
        longest = max(each["max_pause_ns"] for each in self.ask("summary", LOG)["gc"])
        self.assertEqual(self.watch(f"--if-pause={longest}ns"), [])
        self.assertEqual(len(self.watch(f"--if-pause={longest - 1}ns")), 1)

    def test_an_interval_must_have_the_label(self):
        self.assertEqual(self.watch("--if-interval=1us", "--label=none"), [])
        self.assertTrue(self.watch("--if-interval=1us", "--label=cache"))

    def test_a_stop_that_is_not_written_yet_makes_no_long_interval(self):
        blocks = [
            block(SECOND, *run(1, 3, b"START job"), migrate(1, 1)),
            block(15 * SECOND, *run(1, 3, b"STOP job")),
            block(26 * SECOND, *run(2, 3)),
        ]
        late = [
            block(SECOND + 1, *run(1, 3, b"STOP job"), cap=1),
            block(15 * SECOND - 1, *run(1, 3, b"START job"), migrate(1, 0), cap=1),
        ]
        self.assertEqual(self.watch_blocks(blocks, "--if-interval=1s", end=b""), [])
        self.assertEqual(self.watch_blocks(blocks + late, "--if-interval=1s"), [])

        # The interval is real if the other capability turns out to have no message.
        blocks.append(block(15 * SECOND - 1, *run(1, 3), migrate(1, 0), cap=1))
        (saved,) = self.watch_blocks(blocks, "--if-interval=1s", "--last=20s", end=b"")
        self.assertEqual(self.get_longest(saved), 14 * SECOND)

    def test_a_silent_capability_holds_back_no_interval_of_another(self):
        blocks = [
            block(1, *run(2, 3), cap=1),
            block(SECOND, *run(1, 3, b"START job")),
            block(3 * SECOND, *run(1, 3, b"STOP job")),
        ]
        self.assertEqual(len(self.watch_blocks(blocks, "--if-interval=1s", end=b"")), 1)
        self.assertIn("An interval took 2.00", self.said)

        # A foreign call may have returned on the silent one.
        blocks[1] = block(SECOND, *run(1, 6, b"START job"))
        self.watch_blocks(blocks, "--if-interval=1s", end=b"")
        self.assertIn("An interval may have taken 2.00", self.said)

    def test_a_slow_one_among_overlapping_instances_is_found_and_saved(self):
        blocks = overlapping_requests(40, 330)
        saved = self.watch_blocks(blocks, "--if-interval=1s", "--last=1s")
        self.assertEqual([self.get_longest(log) for log in saved], [1_800_000_000])
        self.assertIn("An interval took 1.80", self.said)

    def test_an_interval_that_another_thread_stops(self):
        blocks = [
            block(SECOND, *run(1, 3, b"START job")),
            block(3 * SECOND, *run(2, 3, b"STOP job")),
        ]
        (saved,) = self.watch_blocks(blocks, "--if-interval=1s", "--last=1s")
        self.assertEqual(self.get_longest(saved), 2 * SECOND)
        self.assertIn("An interval took 2.00", self.said)

    def test_a_late_block_is_checked_after_a_save(self):
        def slow(cap, start):
            messages = b"START job", b"STOP job"
            return b"".join(
                block(start + 2 * SECOND * i, *run(cap + 1, 3, text), cap=cap)
                for i, text in enumerate(messages)
            )

        command = [CLI, "watch", "-", "--if-interval=1s"]
        pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, cwd=self.folder, **pipes) as process:
            process.stdin.write(HEADER)
            process.stdin.write(slow(0, 5 * SECOND))
            process.stdin.flush()
            process.stderr.readline()
            process.communicate(slow(1, SECOND) + END)

        self.assertEqual(len(list(self.folder.glob("*.eventlog"))), 2)
        self.assertEqual(self.ask("intervals", "saved-2.eventlog")["intervals"][0]["count"], 2)

    def test_a_stop_that_has_been_dropped_makes_no_long_interval(self):
        # The first capability writes late, so its block outlives the one with the first STOP.
        early = block(SECOND, *run(1, 3, b"START job"))[24:]
        later = block(30 * SECOND, *run(1, 3, b"START job"))[24:]
        blocks = [
            block(SECOND + 1, *run(2, 3, b"STOP job"), cap=1),
            struct.pack(">HQIQH", 18, 1, 24 + len(early + later), 30 * SECOND, 0) + early + later,
            block(30 * SECOND + 1, *run(2, 3, b"STOP job"), cap=1),
        ]
        self.assertEqual(self.watch_blocks(blocks, "--if-interval=1s", "--last=3s"), [])
