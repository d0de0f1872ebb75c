"""`watch` saves the end of a stream when a bound is exceeded."""

import struct

from harness import FIXTURES, CliTest

LOG = FIXTURES / "ghc9.0-server.eventlog"

SECOND = 10**9


def block(time, *events, cap=0):
    body = b"".join(struct.pack(">HQ", id_, time) + payload for id_, payload in events)
    return struct.pack(">HQIQH", 18, time, 24 + len(body), time, cap) + body


def run(thread, status, *messages):
    sent = [(19, struct.pack(">H", len(text)) + text) for text in messages]
    return (1, struct.pack(">I", thread)), *sent, (2, struct.pack(">IHI", thread, status, 0))


class WatchTest(CliTest):
    def watch_blocks(self, blocks, *options, end=b"\xff\xff"):
        """Returns the logs that were saved."""
        header = LOG.read_bytes().partition(b"datb")
        with self.write("in", b"".join([*header[:2], *blocks, end])).open("rb") as stream:
            self.run_cli("watch", "-", *options, stdin=stream)
        return sorted(self.folder.glob("*.eventlog"))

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
            block(1, *run(2, 3), cap=1),
            block(SECOND, *run(1, 3, b"START job")),
            block(5 * SECOND, *run(1, 3, b"STOP job")),
        ]
        late = [
            block(SECOND + 1, *run(1, 3, b"STOP job"), cap=1),
            block(5 * SECOND - 1, *run(1, 3, b"START job"), cap=1),
        ]
        self.assertEqual(self.watch_blocks(blocks, "--if-interval=1s", end=b""), [])
        self.assertEqual(self.watch_blocks(blocks + late, "--if-interval=1s"), [])

        # The interval is real if the other capability turns out to have no message.
        blocks.append(block(9 * SECOND, *run(2, 3), cap=1))
        blocks.append(block(9 * SECOND, *run(1, 3)))
        (saved,) = self.watch_blocks(blocks, "--if-interval=1s", "--last=5s", end=b"")
        self.assertEqual(self.ask("intervals", saved)["intervals"][0]["max_ns"], 4 * SECOND)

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
