"""The analyze command: its flags, its files and its picture."""

import re
from xml.etree import ElementTree

from harness import FIXTURES, CliTest

LOG = FIXTURES / "ghc9.10-server.eventlog"
BASE = "ghc9.10-server"
SVG = "{http://www.w3.org/2000/svg}"


class AnalyzeTest(CliTest):
    def read(self, suffix):
        return (self.folder / f"{BASE}.{suffix}").read_text()

    def totals(self, suffix="totals.txt"):
        rows = re.findall(r"^(.*?) +(\d+)ns +[\d.]+s$", self.read(suffix), re.M)
        return {name: int(total) for name, total in rows}

    def picture(self, *arguments):
        self.run_cli("analyze", LOG, "--timed", *arguments)
        return ElementTree.fromstring(self.read("timed.svg"))

    def test_writes_all_three_reports_into_the_current_folder(self):
        names = [f"{BASE}.{suffix}" for suffix in ("totals.txt", "timed.svg", "timed.txt")]
        done = self.run_cli("analyze", LOG)
        lines = [f"Generated {name} using default script" for name in names]
        self.assertEqual((done.stdout.splitlines(), done.stderr), (lines, ""))
        self.assertCountEqual([path.name for path in self.folder.iterdir()], names)

    def test_gc_is_the_pauses_of_the_summary(self):
        self.run_cli("analyze", "--totals", LOG)
        pauses = sum(generation["pause_ns"] for generation in self.ask("summary", LOG)["gc"])
        self.assertEqual(self.totals()["GC"], pauses)

    def test_windows_add_up_to_their_label(self):
        self.write("s", b'GC "batch" "parse"')
        self.run_cli("analyze", "--totals", "--script-totals", "s", LOG)
        done = self.run_cli("analyze", "--totals", "--script-totals=s", "--window", "batch", LOG)
        names = [f"{i}.totals.txt" for i in range(3)]
        lines = [f"Generated {BASE}.{name} using s" for name in names]
        self.assertEqual(done.stdout.splitlines(), lines)
        windows = [self.totals(name) for name in names]
        self.assertEqual(sum(window["parse"] for window in windows), self.totals()["parse"])
        self.assertEqual([window["batch"] for window in windows], [0, 0, 0])

    def test_warns_of_an_unknown_window(self):
        done = self.run_cli("analyze", "--window", "botch", LOG)
        self.assertIn("No interval “botch”", done.stderr)
        self.assertEqual(self.totals("0.totals.txt"), {"GC": 0, "TOTAL": 0})

    def test_prefixes_and_unmatched_messages(self):
        done = self.run_cli("analyze", "--totals", "--start", "START b", "--stop", "STOP b", LOG)
        self.assertEqual((self.totals().keys() & {"atch", "parse"}, done.stderr), ({"atch"}, ""))
        done = self.run_cli("analyze", "--totals", "--start", "START b", "--stop", "END", LOG)
        self.assertIn("Starts without a stop: 3, such as “atch”", done.stderr)

    def test_picture_shows_the_cells_of_the_text(self):
        picture = self.picture("--timed-txt", "-b20", "--bucket-width", "2.5")
        rows = picture.findall(f"{SVG}g[@class='row']")
        lines = [line for line in self.read("timed.txt").splitlines() if "." in line]
        left = float(picture.find(f".//{SVG}path").get("d")[1:].split()[0]) - 0.5
        self.assertEqual(len(rows), len(lines))
        for row, line in zip(rows, lines):
            cells = line.removeprefix(row.find(f"{SVG}text").text).split()
            drawn = {
                (float(cell.get("x")) - left) / 2.5: (float(cell.get("fill-opacity")) - 0.3) / 0.7
                for cell in row.find(f"{SVG}g")
            }
            self.assertLessEqual(len(cells), 21)
            for column, cell in enumerate(cells):
                self.assertAlmostEqual(drawn.pop(column, 0), float(cell), delta=0.006)
            self.assertEqual(drawn, {})

    def test_ruler_and_borders(self):
        picture = self.picture("--ms", "-b", 100, "--tick-every", 4, "--border-width", 0)
        ruler = picture.find(f"{SVG}g[@class='ruler']")
        labels = [label.text for label in ruler.iter(f"{SVG}text")]
        summary = self.ask("summary", LOG)
        self.assertEqual((len(ruler.findall(f"{SVG}path")), len(labels)), (26, 6))
        self.assertEqual(labels[0], "0.0ms")
        length = (summary["last_ns"] - summary["first_ns"]) / 1e6
        self.assertAlmostEqual(float(labels[-1].removesuffix("ms")), length, delta=0.5)
        self.assertEqual(picture.find(f".//{SVG}g[@class='cells']").get("stroke"), "none")

    def test_names_stay_text_and_empty_rows_are_drawn(self):
        self.write("s", rb'section "<b>&" 99999 sum thread "nobody" as "\ESC[1m\65535\n"')
        picture = self.picture("--script-timed", "s")
        names = [text.text for text in picture.iter(f"{SVG}text")][-3:]
        self.assertEqual(names, ["<b>&", "99999", "␛[1m.␊"])

    def test_a_bad_script_writes_nothing(self):
        self.write("s", b"GC\nall user by size\n")
        done = self.run_cli("analyze", "--script-timed", "s", LOG, status=1)
        self.assertIn("s: line 2, column 13: “size”", done.stderr)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["s"])

    def test_never_overwrites_a_script(self):
        script = self.write(f"{BASE}.totals.txt", b"GC")
        self.run_cli("analyze", "--script-totals", script, LOG, status=1)
        self.assertEqual(script.read_text(), "GC")

    def test_wrong_calls(self):
        for option in ("--buckets=0", "--tick-every=0", "--bucket-width=nan", "--border-width=-1"):
            done = self.run_cli("analyze", option, LOG, status=2)
            self.assertIn(option.split("=")[0], done.stderr)

    def test_the_help_gives_the_default_scripts(self):
        totals = self.run_cli("analyze", "--help-script").stdout.split("\n\n")[-2]
        self.write("s", totals.encode())
        self.run_cli("analyze", "--totals", LOG)
        expected = self.read("totals.txt")
        self.run_cli("analyze", "--totals", "--script-totals", "s", LOG)
        self.assertEqual(self.read("totals.txt"), expected)
