"""export --view heap, and the marker filters."""

import re
import xml.etree.ElementTree as xml

from harness import FIXTURES
from picture import PictureTest, is_grey, list_runs

LOG = FIXTURES / "ghc9.10-leak-hi.eventlog"
HEADER = 'JOB "demo"\nDATE "today"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n'
OTHERS = "c0bfbc"
# Columns of pixels before and after the heap doubles, and a row between the heading and the chart.
EARLY, LATE = 300, 1100
CHART_TOP = 120


class HeapChartTest(PictureTest):
    def draw(self, *options, name="heap.png"):
        return self.export(LOG, "--view=heap", "--width=600", *options, name=name).read_bytes()

    def look_at_steps(self, *options):
        """Draws bands of 4, 2 and 1 parts, which all double in the middle of the run."""
        samples = (
            f"BEGIN_SAMPLE {time}\nA\t{4 * part}\nB\t{2 * part}\nC\t{part}\nEND_SAMPLE {time}\n"
            for time, part in ((0.0, 100_000), (1.0, 100_000), (1.1, 200_000), (2.0, 200_000))
        )
        log = self.write("steps.hp", (HEADER + "".join(samples)).encode())
        return self.look(log, "--view=heap", *options)

    def find_stack(self, picture, x):
        """The top and the bottom of the three bands, which must lie on each other in proportion."""
        bands = [band for band in picture.bands(x) if band[1] > CHART_TOP]
        self.assertEqual(len({colour for colour, _, _ in bands}), 3)
        top, bottom = bands[0][1], bands[-1][1] + bands[-1][2]
        for (_, _, thickness), parts in zip(bands, (1, 2, 4), strict=True):
            self.assertAlmostEqual(thickness, (bottom - top) * parts / 7, delta=2)
        return top, bottom

    def find_stacks(self, *options):
        picture = self.look_at_steps(*options)
        return self.find_stack(picture, EARLY), self.find_stack(picture, LATE)

    def test_stacked_bands_stand_on_the_axis(self):
        (early_top, early_bottom), (late_top, late_bottom) = self.find_stacks()
        self.assertEqual(early_bottom, late_bottom)
        self.assertAlmostEqual(late_bottom - late_top, 2 * (early_bottom - early_top), delta=3)

    def test_normalised_bands_fill_the_chart_whatever_the_total(self):
        early, late = self.find_stacks("--form=normalised")
        self.assertEqual(early, late)

    def test_a_stream_grows_to_both_sides(self):
        (early_top, early_bottom), (late_top, late_bottom) = self.find_stacks("--form=stream")
        self.assertAlmostEqual(early_top + early_bottom, late_top + late_bottom, delta=2)
        self.assertAlmostEqual(late_bottom - late_top, 2 * (early_bottom - early_top), delta=3)

    def test_lines_show_each_band_against_its_own_peak(self):
        _, (top, bottom) = self.find_stacks("--form=normalised")
        picture = self.look_at_steps("--form=lines")
        for x, y in (EARLY, (top + bottom) / 2), (LATE, top):
            column = picture.column(x)
            line = [row for row in range(CHART_TOP, bottom) if not is_grey(column[row])]
            self.assertIn(len(line), (1, 2, 3))
            self.assertAlmostEqual(line[0], y, delta=3)

    def test_the_axis_ends_where_it_is_told_to(self):
        _, (axis_top, axis_bottom) = self.find_stacks("--form=normalised")
        _, (top, bottom) = self.find_stacks("--y-axis=4M")
        self.assertAlmostEqual(bottom - top, (axis_bottom - axis_top) * 1.4e6 / 2**22, delta=2)

    def test_bands_past_the_limit_become_one_grey_band(self):
        runs = list_runs(self.look_at_steps("--bands=1").column(LATE), 100)
        (others, _, rest), (colour, _, largest) = runs
        self.assertEqual(others, OTHERS)
        self.assertFalse(is_grey(colour))
        self.assertAlmostEqual(rest, largest * 3 / 4, delta=2)

    def test_options_that_mean_the_same(self):
        self.assertEqual(self.draw("--y-axis", "1.5m"), self.draw("--y-axis", 1572864))

    def test_filters_choose_the_markers(self):
        for options, rounds in (
            ((), range(1, 13)),
            (("--include", "round 1"), (1, 10, 11, 12)),
            (("--exclude", "round 1"), range(2, 10)),
            (("--no-markers",), ()),
        ):
            with self.subTest(options):
                text = self.read(LOG, "--view=heap", "--width=2000", *options)
                self.assertEqual(list(map(int, re.findall(r"round (\d+)", text))), list(rounds))

    def test_messages_become_markers(self):
        log = FIXTURES / "ghc9.0-server.eventlog"
        self.assertNotIn("START parse", self.read(log))
        text = self.read(log, "--include-trace-events", "--include=START parse")
        self.assertRegex(text, "\nMarkers START parse")

    def test_svg_holds_no_pixels(self):
        picture = xml.fromstring(self.draw(name="a.svg"))
        tags = {node.tag.rpartition("}")[2] for node in picture.iter()}
        self.assertIn("path", tags)
        self.assertNotIn("image", tags)

    def test_warns_of_capabilities_that_are_not_there(self):
        for caps, warning in ("99", "lacks: 99\n$"), ("0-3", "lacks: 1–3\n$"), ("0", "^$"):
            done = self.run_cli("export", LOG, "-o", "a.png", "--caps", caps)
            self.assertRegex(done.stderr, warning)

    def test_wrong_calls(self):
        for options in (
            ("--form", "pie"),
            ("--bands", "-1"),
            *(("--y-axis", size) for size in ("", "0", "M", "2MM", "nan", "1e999")),
            ("--form", "lines", "--y-axis", "1M"),
            ("--view", "sparks", "--bands", 3),
            ("--view", "histogram", "--no-markers"),
        ):
            with self.subTest(options):
                done = self.run_cli("export", LOG, "-o", "a.png", *options, status=2)
                self.assertRegex(done.stderr, "--form|--bands|--y-axis|markers")
