"""`findings` on logs that GHC recorded. fixtures/findings has the programs."""

from harness import FIXTURES, CliTest

PAIRS = FIXTURES / "findings"
SPARKS = FIXTURES / "ghc9.0-sparks-full.eventlog"
SPARK_IDS = {"spark-overflow", "sparks-wasted", "tiny-sparks"}


def elapsed(summary):
    return summary["last_ns"]


def gc_figure(combine, key):
    return lambda summary: combine(row[key] for row in summary["gc"])


class FindingsTest(CliTest):
    def find(self, log, *options):
        return {row["id"]: row for row in self.ask("findings", log, *options)["findings"]}

    def check_pair(self, name, finding, figure, most):
        """The advice ends the finding, and leaves at most that share of a figure of the summary."""
        faulty, fixed = PAIRS / f"{name}.eventlog.xz", PAIRS / f"{name}-fixed.eventlog.xz"
        found = self.find(faulty)
        self.assertIn(finding, found)
        self.assertEqual(self.find(fixed), {})
        before, after = (figure(self.ask("summary", log)) for log in (faulty, fixed))
        self.assertLess(after, most * before)
        return found[finding]

    def test_advice_on_parallelism_makes_the_run_faster(self):
        for name in "serial-stretch", "contention", "runnable-wait", *sorted(SPARK_IDS):
            with self.subTest(name):
                self.check_pair(name, name, elapsed, 0.85)

    def test_black_hole(self):
        found = self.check_pair("black-hole", "contention", elapsed, 0.85)
        self.assertRegex(found["text"], "thunk.*“worker")

    def test_handover(self):
        found = self.check_pair("handover", "runnable-wait", elapsed, 0.6)
        self.assertIn("runInUnboundThread", found["advice"])

    def test_gc_heavy(self):
        found = self.check_pair("gc-heavy", "gc-heavy", gc_figure(sum, "pause_ns"), 0.3)
        self.assertIn("+RTS -A32m", found["advice"])
        self.check_pair("gc-heavy", "gc-heavy", elapsed, 0.85)

    def test_long_pause(self):
        found = self.check_pair("long-pause", "long-pause", gc_figure(max, "max_pause_ns"), 0.1)
        longest = gc_figure(max, "max_pause_ns")(
            self.ask("summary", PAIRS / "long-pause.eventlog.xz")
        )
        self.assertEqual(found["to_ns"] - found["from_ns"], longest)

    def test_gc_sync(self):
        found = self.check_pair("gc-sync", "gc-sync", gc_figure(sum, "sync_ns"), 0.3)
        self.assertIn("“worker 1”", found["text"])
        self.assertIn("-fno-omit-yields", found["advice"])

    def test_heap_growth(self):
        found = self.check_pair(
            "heap-growth", "heap-growth", lambda summary: summary["max_residency_bytes"], 0.1
        )
        self.assertIn("Main.Visit", found["text"])

    def test_fragmentation(self):
        self.assertIn("fragmentation", self.find(PAIRS / "fragmentation.eventlog.xz"))
        self.assertEqual(self.find(PAIRS / "fragmentation-fixed.eventlog.xz"), {})
        before, after = (
            self.ask("summary", log, "--from", f"{elapsed(self.ask('summary', log)) * 3 // 4}ns")
            for log in (PAIRS / f"fragmentation{end}.eventlog.xz" for end in ("", "-fixed"))
        )
        self.assertLess(after["max_memory_bytes"], 0.3 * before["max_memory_bytes"])

    def test_contention_names_the_workers_and_not_main(self):
        text = self.find(PAIRS / "contention.eventlog.xz")["contention"]["text"]
        self.assertRegex(text, r"MVar: (thread \d+ “worker \d”,? ){3}and 1 other\.$")

    def test_waiting_for_work_is_no_contention(self):
        log = PAIRS / "idle-workers.eventlog.xz"
        length = elapsed(self.ask("summary", log))
        blocked = sum(thread["blocked_ns"] for thread in self.ask("threads", log)["threads"])
        self.assertGreater(blocked, 8 * length)
        for part in range(8):
            bounds = ["--from", f"{length * part // 8}ns", "--to", f"{length * (part + 1) // 8}ns"]
            self.assertNotIn("contention", self.find(log, *bounds))

    def test_censuses_are_not_the_programs_fault(self):
        log = PAIRS / "censuses.eventlog.xz"
        summary = self.ask("summary", log)
        self.assertGreater(gc_figure(sum, "pause_ns")(summary), elapsed(summary) / 2)
        self.assertGreater(gc_figure(max, "max_pause_ns")(summary), 50e6)
        self.assertEqual(self.find(log), {})
        self.assertIn("heap censuses took", self.run_cli("findings", log).stdout)
        self.assertNotIn("census", self.run_cli("findings", SPARKS).stdout)

    def test_phases_lie_between_their_markers(self):
        lines = self.run_cli("show", SPARKS, "--grep", "marker").stdout.splitlines()
        marks = {line.split()[-1]: int(line.split(":")[0]) for line in lines if ": cap " in line}
        found = self.find(SPARKS)
        self.assertAlmostEqual(found["serial-stretch"]["from_ns"], marks["serial"], delta=5e6)
        self.assertAlmostEqual(found["serial-stretch"]["to_ns"], marks["flood"], delta=5e6)
        self.assertGreater(found["spark-overflow"]["from_ns"], marks["flood"])
        self.assertIn("33240 of 54438", found["spark-overflow"]["text"])
        self.assertFalse(SPARK_IDS & set(self.find(SPARKS, "--to", f"{marks['flood']}ns")))

        costs = [row["cost"] for row in found.values()]
        self.assertEqual(costs, sorted(costs, reverse=True))

    def test_leaks_are_named(self):
        for name in "ghc9.0-leak-hT.eventlog.xz", "ghc9.0-leak-hT.hp.xz":
            self.assertIn("Visit", self.find(FIXTURES / "heap" / name)["heap-growth"]["text"])
        found = self.find(FIXTURES / "ghc9.10-leak-hi.eventlog")["heap-growth"]
        self.assertIn("Leak.hs:19", found["text"])
        self.assertIn("Leak.hs:19", found["advice"])

    def test_servers_have_a_lock_but_no_sparks(self):
        for name in "ghc9.0-server", "ghc9.10-server":
            found = self.find(FIXTURES / f"{name}.eventlog")
            self.assertFalse(SPARK_IDS & set(found))
            self.assertIn("worker", found["contention"]["text"])

    def test_what_is_not_recorded_is_not_guessed(self):
        sampled = self.ask("findings", FIXTURES / "ghc9.0-sparks-sampled.eventlog")
        self.assertNotIn("tiny-sparks", [row["id"] for row in sampled["findings"]])
        self.assertIn("+RTS -lf", sampled["unchecked"])
        self.assertNotIn("unchecked", self.ask("findings", SPARKS))

        no_threads = self.ask("findings", FIXTURES / "heap" / "ghc9.0-leak-hc.eventlog.xz")
        recorded = {"gc_work_ns", "gc_wait_ns", "census_ns", "disabled_ns"}
        self.assertEqual(set(no_threads["capability_time"]), recorded)
        self.assertIn("+RTS -ls", no_threads["unchecked"])

    def test_sparks_from_before_the_log_do_not_count(self):
        self.assertEqual(self.find(FIXTURES / "ghc9.10-forked-child.eventlog"), {})

    def test_lost_events_are_not_idleness(self):
        lost = self.write("lost.eventlog", SPARKS.read_bytes()[:600000])
        report = self.ask("findings", lost)
        self.assertGreater(report["capability_time"]["missing_ns"], 0)
        self.assertNotIn("serial-stretch", [row["id"] for row in report["findings"]])

    def test_account_adds_up(self):
        report = self.ask("findings", SPARKS, "--from", "100ms", "--to", "300ms")
        self.assertEqual(sum(report["capability_time"].values()), 2 * 200_000_000)
        for row in report["findings"]:
            self.assertTrue(100e6 <= row["from_ns"] < row["to_ns"] <= 300e6, row)

    def test_text(self):
        text = self.run_cli("findings", SPARKS).stdout
        self.assertRegex(text, r"^On All Capabilities\nRunning .*\nGC work .*\nGC wait .*\nIdle ")
        for row in self.find(SPARKS).values():
            for key in "id", "title", "text", "advice":
                self.assertIn(row[key], text)
        self.assertIn("No findings", self.run_cli("findings", SPARKS, "--from", "9s").stdout)
