"""`slowest`, held against the messages of the log and against the other commands."""

import math
import re
import struct

from harness import FIXTURES, CliTest

SERVER = FIXTURES / "ghc9.0-server.eventlog"


class SlowestTest(CliTest):
    def test_the_parts_add_up(self):
        (label,) = (i for i in self.ask("intervals", SERVER)["intervals"] if i["label"] == "cache")
        for share in 1, 7.5, 100:
            tail = self.ask("slowest", SERVER, "--label=cache", f"--share={share}%")
            instances = tail["instances"]
            self.assertEqual(len(instances), math.ceil(label["count"] * share / 100))
            self.assertEqual((tail["count"], tail["of"]), (len(instances), label["count"]))
            self.assertEqual(tail["median_ns"], label["median_ns"])
            self.assertEqual(instances[0]["length_ns"], label["max_ns"])
            self.assertEqual(sum(i["length_ns"] for i in instances), tail["total_ns"])
            for parts in "causes", "nested":
                self.assertEqual(sum(part["total_ns"] for part in tail[parts]), tail["total_ns"])
            self.assertEqual(sum(cause["instances"] for cause in tail["causes"]), tail["count"])
        self.assertEqual(tail["total_ns"], label["total_ns"])
        self.assertEqual(tail["wakers"][0]["label"], "worker")

    def test_a_bar_of_the_histogram(self):
        for bar in self.ask("histogram", SERVER, "--of=intervals", "--label=cache")["buckets"]:
            tail = self.ask("slowest", SERVER, "--label=cache", f"--bar={bar['from_ns']}ns")
            self.assertEqual((tail["count"], tail["total_ns"]), (bar["count"], bar["total_ns"]))

    def test_an_instance_that_only_overlaps_the_range_counts_whole(self):
        (batch,) = self.ask("slowest", SERVER, "--label=batch")["instances"]
        middle = batch["from_ns"] + batch["length_ns"] // 2
        instant = f"--from={middle}ns", f"--to={middle + 1}ns"
        tail = self.ask("slowest", SERVER, "--label=batch", *instant)
        self.assertEqual(tail["instances"], [batch])

    def test_compare_gives_the_mean(self):
        tail = self.ask("slowest", SERVER, "--label=cache")
        figures = {f["key"]: f["after"] for f in self.ask("compare", SERVER, SERVER)["figures"]}
        for cause in tail["causes"]:
            key = f"slowest.cache.{re.sub('-', '_', cause['cause'])}_ns"
            self.assertEqual(figures[key], cause["total_ns"] // tail["count"])

    def test_compare_knows_no_cause_without_the_scheduler(self):
        user_message = 19
        types = b"etb\0" + struct.pack(">HhII", user_message, -1, 0, 0) + b"ete\0"
        events = b"".join(
            struct.pack(">HQH", user_message, time, len(text)) + text
            for time, text in ((10, b"START cache"), (50, b"STOP cache"))
        )
        bare = self.write("bare.eventlog", b"hdrbhetb%shetehdredatb%s\xff\xff" % (types, events))
        figures = {f["key"]: f for f in self.ask("compare", SERVER, bare)["figures"]}
        self.assertEqual(figures["slowest.cache.unknown_ns"]["after"], 40)
        self.assertNotIn("after", figures["slowest.cache.running_ns"])

    def test_wrong_calls(self):
        for option in "--share=0%", "--share=101%", "--share=1", "--bar=soon":
            self.run_cli("slowest", SERVER, option, status=2)
        done = self.run_cli("slowest", SERVER, "--label=nothing", status=1)
        self.assertIn("“nothing”", done.stderr)
