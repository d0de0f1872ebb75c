"""Recorded logs with a late end of GC, with disabled capabilities and with heap censuses."""

import json
from decimal import Decimal

from harness import FIXTURES, CliTest

LATE_END = FIXTURES / "late-gc-end.eventlog.xz"
DISABLED = FIXTURES / "disabled-caps.eventlog"
PROFILED = FIXTURES / "ghc9.10-leak-hi.eventlog"
PLAIN = FIXTURES / "ghc9.10-server.eventlog"


class CapabilityTimeTest(CliTest):
    def test_a_capability_is_idle_after_the_pause(self):
        got = self.ask("summary", LATE_END, "--from", "1.652s", "--to", "1.778s")
        stopped = sum(row["pause_ns"] + row["sync_ns"] for row in got["gc"])
        self.assertGreater(got["gc_wait_ns"], 0)
        self.assertLessEqual(got["gc_work_ns"] + got["gc_wait_ns"], got["capabilities"] * stopped)
        self.assertGreater(got["idle_ns"], 0.9 * got["elapsed_ns"])

    def test_disabled_capabilities_are_not_idle(self):
        got = self.ask("summary", DISABLED, "--from", "10ms", "--to", "100ms")
        self.assertEqual(got["disabled_ns"], 3 * got["elapsed_ns"])
        self.assertNotIn("serial-stretch", json.dumps(self.ask("findings", DISABLED)))

    def test_censuses_are_listed_apart(self):
        got = self.ask("summary", PROFILED)
        self.assertGreater(got["census_pause_ns"], 0)
        self.assertGreaterEqual(got["census_ns"], got["census_pause_ns"])
        self.assertRegex(self.run_cli("summary", PROFILED).stdout, r"Heap censuses +\d")
        account = self.ask("findings", PROFILED)["capability_time"]
        self.assertEqual(account["census_ns"], got["census_ns"])
        comparison = json.dumps(self.ask("compare", PROFILED, PROFILED))
        for key in "census_ns", "gc.census_pause_ns":
            self.assertIn(f'"{key}"', comparison)

    def test_a_log_without_a_heap_profile_has_no_census(self):
        self.assertEqual(self.ask("summary", PLAIN)["census_ns"], 0)
        self.assertNotIn("census", self.run_cli("summary", PLAIN).stdout)

    def test_the_chrome_trace_names_censuses(self):
        self.run_cli("convert", PROFILED, "-o", "trace.json")
        trace = json.loads((self.folder / "trace.json").read_text(), parse_float=Decimal)
        slices = [event for event in trace["traceEvents"] if event["name"] == "Heap census"]
        summary = self.ask("summary", PROFILED)
        for category, key in ("gc", "census_ns"), ("collection", "census_pause_ns"):
            total = sum(event["dur"] for event in slices if event["cat"] == category)
            self.assertEqual(1000 * total, summary[key])
