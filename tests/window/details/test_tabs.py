"""Findings, ticky counters and changes in the real window, against the command line."""

import json
import unittest

from harness import wait_until
from table_tab import CLI, FIXTURES, SERVER, TableTabTest, parse

SPARKS = FIXTURES / "ghc9.0-sparks-full.eventlog"
LEAK = FIXTURES / "heap/ghc9.0-leak-hT.eventlog.xz"
TICKY = FIXTURES / "profile/ghc9.10-leak-ticky.eventlog.xz"
OTHER_SERVER = FIXTURES / "ghc9.10-server.eventlog"


class TabsTest(TableTabTest):
    def go_to_finding(self, log, name):
        self.open_with(log, {})
        self.window.activate("details-page", "s", "findings")
        findings = json.loads(self.desktop.run(CLI, "findings", log, "--json"))["findings"]
        printed = self.desktop.run_in_english(CLI, "findings", log)
        expected = printed[printed.index("1. "):]
        wait_until(self.copy, lambda text: expected in text, expected)
        index = [row["id"] for row in findings].index(name)
        self.window.activate("go-to-finding", "u", index)
        self.window.wait_for("selection", (findings[index]["from_ns"], findings[index]["to_ns"]))

    def test_a_finding_selects_its_range_and_opens_its_view(self):
        self.window.activate("hidden-tracks", "s", "sparks")
        self.go_to_finding(SPARKS, "spark-overflow")
        self.window.wait_for("hidden-tracks", "")
        self.go_to_finding(LEAK, "heap-growth")
        self.window.wait_for("details-page", "heap")
        self.assertEqual(self.window.state("heap-sort"), "leak")

    def test_a_slow_request_is_shown_at_its_wait(self):
        log = FIXTURES.parent.parent / "docs/examples/requests.eventlog.xz"
        (finding,) = json.loads(self.desktop.run(CLI, "findings", log, "--json"))["findings"]
        self.open_with(log, {})
        self.window.activate("details-page", "s", "findings")
        wait_until(self.copy, lambda text: "refresher" in text)
        self.window.activate("go-to-finding", "u", 0)
        cursor = self.window.wait_for("cursor", lambda time: time > finding["from_ns"])
        shown = self.desktop.run(CLI, "show", log, f"--from={cursor}ns", f"--to={cursor + 1}ns")
        self.assertIn(f"stopping thread {finding['thread']} (blocked", shown)

    def test_findings_tell_what_a_fix_has_ended(self):
        self.open_with(FIXTURES / "findings/long-pause-fixed.eventlog.xz", {})
        self.window.activate("details-page", "s", "findings")
        self.window.activate("compare-with", "s", str(FIXTURES / "findings/long-pause.eventlog.xz"))
        wait_until(self.copy, lambda text: "run before" in text and "A Long Pause" in text)
        self.window.activate("stop-comparing")
        wait_until(self.copy, lambda text: "A Long Pause" not in text)

    def test_ticky_counters_follow_the_selection(self):
        self.open_with(TICKY, {})
        self.window.wait_for("details-page", "ticky")
        whole = self.expect_command("ticky")
        self.window.activate("selection", "(tt)", (100_000_000, 500_000_000))
        self.window.activate("ticky-sort", "s", "entries")
        part = self.expect_command("ticky", "--from=100ms", "--to=500ms", "--sort=entries")
        self.assertLess(len(part), len(whole))

    def test_tabs_show_the_changes_while_comparing(self):
        self.open_with(SERVER, {"details-page": "intervals"})
        own = wait_until(self.copy, lambda text: "Median" in text and "Slowest" in text)
        self.window.activate("compare-with", "s", str(OTHER_SERVER))
        rows = parse(self.desktop.run(CLI, "compare", OTHER_SERVER, SERVER, "--csv"))
        for topic, word in ("durations", "GC Pauses"), ("intervals", "parse"):
            self.window.activate("details-page", "s", topic)
            wait_until(self.copy, lambda text, word=word: "Before" in text and word in text)
            self.assertEqual(parse(self.export()), [r for r in rows if r["key"].startswith(topic)])
        self.window.activate("show-changes")
        wait_until(self.copy, lambda text: text == own)
        self.window.activate("show-changes")
        self.window.activate("stop-comparing")
        wait_until(self.copy, lambda text: text == own)


if __name__ == "__main__":
    unittest.main()
