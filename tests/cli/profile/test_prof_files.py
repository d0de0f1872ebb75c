""".prof files as the runtime writes them, alone and beside a log."""

import json
import re
import shutil

from harness import FIXTURES
from picture import PictureTest

RECORDED = FIXTURES / "source"
EXACT, SHORT, JSON = (RECORDED / name for name in ("orders.prof", "short.prof", "json.prof.xz"))
LOG = RECORDED / "orders.eventlog.xz"


class ProfFileTest(PictureTest):
    def find(self, path, label="checksum"):
        (row,) = (c for c in self.ask("profile", path)["cost_centres"] if c["label"] == label)
        return row

    def test_totals_are_those_of_the_head(self):
        for path in EXACT, SHORT:
            ticks, size = re.search(r"(\d+) ticks.*\n.*= *([\d,]+)", path.read_text()).groups()
            report = self.ask("profile", path)
            self.assertEqual(report["samples"], int(ticks))
            self.assertEqual(report["alloc_bytes"], int(size.replace(",", "")))
            self.assertEqual(report["estimated"], path == SHORT)

    def test_all_forms_tell_the_same(self):
        exact = self.find(EXACT)
        self.assertEqual(exact["entries"], 200000)
        for path, slack in (JSON, 0), (SHORT, 0.002), (LOG, 0):
            row = self.find(path)
            self.assertEqual((row["entries"], row["location"]), (200000, exact["location"]))
            self.assertAlmostEqual(row["alloc_bytes"] / exact["alloc_bytes"], 1, delta=slack)

    def test_the_report_of_another_run_is_not_added(self):
        log, text = shutil.copy(LOG, self.folder), EXACT.read_text()
        slower = re.sub(r"(?m)^( +checksum .* )(\d+)( +\d+)$", r"\g<1>9\2\3", text)
        for other in slower, text.replace("orders +RTS", "other +RTS"):
            self.write("orders.prof", other.encode())
            self.assertNotIn("alloc_bytes", self.find(log))
        self.assertIn(".prof file", self.run_cli("profile", log, "--by=entries", status=1).stderr)

    def test_each_measure_can_be_folded_drawn_and_converted(self):
        row = self.find(EXACT)
        for measure, value, weight, footer in (
            ("time", row["self_samples"], 1_000_000, "samples of"),
            ("allocation", row["alloc_bytes"], 1, "allocated in the whole run"),
            ("entries", row["entries"], 1, "entries in the whole run"),
        ):
            options = EXACT, "--by", measure
            folded = self.run_cli("profile", *options, "--folded").stdout
            converted = self.run_cli("convert", *options, "--format=speedscope").stdout
            self.assertIn(f";book;checksum {value}\n", folded)
            self.assertIn(value * weight, json.loads(converted)["profiles"][0]["weights"])
            self.assertIn(footer, self.read(*options, "--view=profile"))

    def test_compare(self):
        figures = {row["key"]: row for row in self.ask("compare", EXACT, JSON)["figures"]}
        self.assertEqual(figures["profile.Main.checksum.alloc_bytes"]["change"], 0)
        self.assertEqual(figures["profile.Main.checksum.entries"]["after"], 200000)

    def test_commands_that_need_events_say_so(self):
        for command in ["threads"], ["show"], ["convert", "--format=chrome"]:
            self.assertIn("no events", self.run_cli(*command, EXACT, status=1).stderr)
        self.assertIn("record with +RTS -l", self.run_cli("findings", EXACT).stdout)
