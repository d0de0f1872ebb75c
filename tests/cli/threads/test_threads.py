"""`threads`, against `summary` and the events that `show` prints."""

import csv
import re
from collections import Counter

from harness import FIXTURES, CliTest

SERVER = FIXTURES / "ghc9.0-server.eventlog"
RELEASED = FIXTURES / "released-threads.eventlog"
REFUSED = "not-a-log", "text-mode-transfer"
STATES = "running_ns", "runnable_ns", "blocked_ns", "foreign_ns"


class ThreadsTest(CliTest):
    def threads(self, *arguments):
        return self.ask("threads", *arguments)["threads"]

    def test_states_add_up_to_lifetimes(self):
        text = self.run_cli("show", SERVER, "--kind", "thread").stdout
        last = self.ask("summary", SERVER)["last_ns"]

        def times(pattern):
            return {int(i): int(t) for t, i in re.findall(r"(\d+): cap \d+: " + pattern, text)}

        births = times(r"creating thread (\d+)")
        deaths = times(r"stopping thread (\d+) \(thread finished")
        runs = Counter(map(int, re.findall(r"running thread (\d+)", text)))
        got = {row["id"]: (sum(map(row.get, STATES)), row["runs"]) for row in self.threads(SERVER)}
        self.assertEqual(got, {i: (deaths.get(i, last) - t, runs[i]) for i, t in births.items()})

    def test_running_time_is_the_summarys(self):
        logs = [log for log in sorted(FIXTURES.rglob("*.eventlog*")) if log.stem not in REFUSED]
        self.assertIn(RELEASED, logs)
        for log in logs:
            whole = self.ask("summary", log)
            if "running_ns" not in whole:
                continue
            middle = f"{(whole['first_ns'] + whole['last_ns']) // 2}ns"
            half = self.ask("summary", log, "--from", middle)
            for limits, summary in ((), whole), (("--from", middle), half):
                running = sum(row["running_ns"] for row in self.threads(log, *limits))
                self.assertEqual(running, summary["running_ns"], log)

    def test_a_run_without_a_stop_ends_on_its_capability(self):
        """The threads are released, as Mercury does. The fixture's times are whole microseconds."""

        def running(*limits):
            return {row["id"]: row["running_ns"] // 1000 for row in self.threads(RELEASED, *limits)}

        # Thread 2 runs from 20 until a stop that names thread 1, at 50. Thread 3 runs from 30
        # until that capability's last event, at 90, and on another one from 60 to 70.
        self.assertEqual(running(), {1: 30 + 20, 2: 30, 3: 60 + 10})
        self.assertEqual(running("--from", "75us"), {1: 20, 3: 15})

    def test_sorting(self):
        for order, key in ("running", "running_ns"), ("runs", "runs"), ("wait", "longest_wait_ns"):
            values = [row[key] for row in self.threads(SERVER, "--sort", order)]
            self.assertEqual(values, sorted(values, reverse=True))
        ids = sorted(row["id"] for row in self.threads(SERVER))
        last = self.threads(SERVER, "--sort", "id", "--reverse", "--limit", "2")
        self.assertEqual([row["id"] for row in last], ids[:-3:-1])
        labels = [row["label"] for row in self.threads(SERVER, "--sort", "label")]
        self.assertEqual(labels, sorted(labels, key=lambda label: (label is None, label)))
        self.run_cli("threads", SERVER, "--sort", "size", status=2)
        self.run_cli("threads", SERVER, "--limit", "-1", status=2)

    def test_csv_and_table_agree_with_json(self):
        want = self.threads(SERVER)
        rows = list(csv.DictReader(self.run_cli("threads", SERVER, "--csv").stdout.splitlines()))
        cells = [{k: "" if v is None else str(v) for k, v in row.items()} for row in want]
        self.assertEqual(rows, cells)
        table = self.run_cli("threads", SERVER, "--limit", "3").stdout
        self.assertEqual(re.findall(r"(?m)^\d+", table), [row["id"] for row in rows[:3]])
        self.assertIn(f"{len(want)} in all", table)

    def test_a_range_without_threads(self):
        self.assertEqual(self.threads(SERVER, "--from", "1000s"), [])
        self.assertIn("No thread", self.run_cli("threads", SERVER, "--from", "1000s").stdout)
