"""`watch` saves the end of a stream when a bound is exceeded."""

import struct

from harness import FIXTURES, CliTest

LOG = FIXTURES / "ghc9.0-server.eventlog"


class WatchTest(CliTest):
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
        def block(time, *events):
            body = b"".join(struct.pack(">HQ", id_, time) + payload for id_, payload in events)
            return struct.pack(">HQIQH", 18, time, 24 + len(body), time, 0) + body

        def label(thread, text):
            return 44, struct.pack(">HI", 4 + len(text), thread) + text

        def run(thread, status):
            return (1, struct.pack(">I", thread)), (2, struct.pack(">IHI", thread, status, 0))

        header = LOG.read_bytes().partition(b"datb")
        blocks = [block(10, label(1, b"first"), label(2, b"gone"), *run(2, 5))]
        blocks += [block(20, label(1, b"worker"))]
        blocks += [block(second * 10**9, *run(1, 3)) for second in range(1, 9)]
        with self.write("in", b"".join([*header[:2], *blocks, b"\xff\xff"])).open("rb") as stream:
            self.run_cli("watch", "-", "--last=3s", stdin=stream)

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
