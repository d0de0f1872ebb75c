"""`convert`, against what the other commands say of the same log."""

import csv
import io
import json
from decimal import Decimal

from harness import FIXTURES, CliTest

SERVER = FIXTURES / "ghc9.0-server.eventlog"
AWKWARD = FIXTURES / "text-stays-text.eventlog"


class ConvertTest(CliTest):
    def convert(self, log, name, *options):
        return self.run_cli("convert", log, "--format", name, *options).stdout

    def read_lines(self, log):
        return [json.loads(line) for line in self.convert(log, "jsonl").split("\n")[:-1]]

    def test_json_lines_are_the_events_of_show(self):
        events = self.read_lines(SERVER)
        lines = [
            f"{e['time_ns']}: " + (f"cap {e['cap']}: " if "cap" in e else "") + e["text"]
            for e in events
        ]
        shown = self.run_cli("show", SERVER).stdout.split("Events:\n")[1]
        self.assertEqual(lines, shown.rstrip("\n").split("\n"))
        copied = sum(e["fields"]["copied"] for e in events if e["type"] == "GC_STATS")
        self.assertEqual(copied, self.ask("summary", SERVER)["copied_bytes"])

    def test_csv_has_the_same_events_and_no_formula(self):
        for log in SERVER, AWKWARD:
            rows = list(csv.DictReader(io.StringIO(self.convert(log, "csv"))))
            self.assertEqual(
                [(int(row["time_ns"]), row["type"]) for row in rows],
                [(event["time_ns"], event["type"]) for event in self.read_lines(log)],
            )
            self.assertFalse([row for row in rows if row["text"].startswith(("=", "+", "@"))])

    def test_chrome_adds_up_to_the_summary(self):
        for limits in [], ["--from", "5ms", "--to", "20ms"]:
            text = self.convert(SERVER, "chrome", *limits)
            events = json.loads(text, parse_float=Decimal)["traceEvents"]
            summary = self.ask("summary", SERVER, *limits)

            def total(key, value):
                return 1000 * sum(e["dur"] for e in events if e.get(key) == value)

            self.assertGreater(summary["gc_work_ns"], 0)
            self.assertEqual(total("cat", "run"), summary["running_ns"])
            self.assertEqual(total("name", "GC work"), summary["gc_work_ns"])
            signs = {"b": -1000, "e": 1000}
            self.assertEqual(
                sum(signs[e["ph"]] * e["ts"] for e in events if e.get("cat") == "interval"),
                sum(row["total_ns"] for row in self.ask("intervals", SERVER, *limits)["intervals"]),
            )
            self.assertIn("C", {e["ph"] for e in events})

    def test_counters_start_at_their_level(self):
        def sizes(*limits):
            events = json.loads(self.convert(SERVER, "chrome", *limits))["traceEvents"]
            return [(e["ts"], e["args"]["value"]) for e in events if e["name"].startswith("Heap")]

        before = [size for time, size in sizes() if time < 30_000]
        self.assertEqual(sizes("--from=30ms", "--to=30001us"), [(30_000, before[-1])])

    def test_each_merged_process_has_a_track_of_collections(self):
        def pauses(log):
            tracks = {}
            events = json.loads(self.convert(log, "chrome"))["traceEvents"]
            names = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
            for event in events:
                if event.get("cat") == "collection":
                    tracks.setdefault(names[event["tid"]], []).append((event["ts"], event["dur"]))
            return tracks

        alone = pauses(SERVER)["Collections"]
        self.run_cli("merge", "merged", SERVER, SERVER, SERVER)
        names = "Collections", "Collections of capset 2", "Collections of capset 4"
        self.assertEqual(pauses("merged"), dict.fromkeys(names, alone))

    def test_awkward_text_stays_json(self):
        events = json.loads(self.convert(AWKWARD, "chrome"))["traceEvents"]
        markers = [e for e in self.read_lines(AWKWARD) if e["kind"] == "marker"]
        self.assertTrue(markers)
        self.assertEqual(len([e for e in events if e["ph"] == "i"]), len(markers))

    def test_every_control_character_is_escaped(self):
        for code in 0x1E, 0x1F:
            data = SERVER.read_bytes().replace(b" parse", b" par%ce" % code)
            log = self.write("odd.eventlog", data)
            label = f"par{chr(code)}e"
            self.assertIn(label, [row["label"] for row in self.ask("intervals", log)["intervals"]])
            events = json.loads(self.convert(log, "chrome"))["traceEvents"]
            self.assertIn(label, {event["name"] for event in events})

    def test_it_needs_a_format_and_spares_the_log(self):
        self.run_cli("convert", SERVER, "-o", "out.txt", status=2)
        log = self.write("a.json", SERVER.read_bytes())
        self.run_cli("convert", log, "-o", log, status=1)
        self.assertEqual(log.read_bytes(), SERVER.read_bytes())
