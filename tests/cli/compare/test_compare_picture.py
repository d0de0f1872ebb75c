"""export --compare, measured in the pixels of the picture."""

import subprocess
from collections import Counter

from harness import FIXTURES, CliTest

OLD = FIXTURES / "ghc9.0-server.eventlog"
NEW = FIXTURES / "ghc9.10-server.eventlog"
HEADER = 'JOB "demo"\nDATE "today"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n'
WIDTH = 1000
HEIGHT = 2400


class ComparePictureTest(CliTest):
    def write_profile(self, name, seconds, bands):
        census = "".join(f"{label}\t{size}\n" for label, size in bands.items())
        samples = (f"BEGIN_SAMPLE {t}\n{census}END_SAMPLE {t}\n" for t in (0.0, seconds))
        return self.write(name, (HEADER + "".join(samples)).encode())

    def draw(self, before, after, *options):
        """The two halves, as RGB bytes."""
        size = "--width", WIDTH, "--height", HEIGHT
        self.run_cli("export", after, "--compare", before, "-o", "a.png", *size, *options)
        command = "convert", self.folder / "a.png", "-depth", "8", "rgb:-"
        data = subprocess.run(command, check=True, capture_output=True).stdout
        self.assertEqual(len(data), 3 * WIDTH * HEIGHT)
        return data[:len(data) // 2], data[len(data) // 2:]

    def measure(self, half, x):
        """The thickness of each colour other than grey in a column, the thickest first."""
        colours = Counter(half[i:i + 3] for i in range(3 * x, len(half), 3 * WIDTH))
        return [(c, n) for c, n in colours.most_common() if n > 20 and max(c) - min(c) > 20]

    def test_the_runs_share_both_axes(self):
        before = self.write_profile("a.hp", 2.0, {"Visit": 900_000})
        after = self.write_profile("b.hp", 1.0, {"Visit": 300_000})
        above, below = self.draw(before, after)
        ((_, high),), ((_, low),) = self.measure(above, 250), self.measure(below, 250)
        self.assertAlmostEqual(high / low, 3, delta=0.05)
        self.assertEqual(self.measure(above, 800)[0][1], high)
        self.assertEqual(self.measure(below, 800), [])

    def test_a_band_keeps_its_colour_when_its_rank_and_number_change(self):
        before = {f"({i})band{i}": (6 + i) * 10_000 for i in range(12)}
        after = {f"({50 + i})band{i}": (17 - i) * 10_000 for i in range(12)}
        logs = self.write_profile("a.hp", 1.0, before), self.write_profile("b.hp", 1.0, after)
        above, below = ([c for c, _ in self.measure(half, 160)] for half in self.draw(*logs))
        self.assertEqual(len(above), 12)
        self.assertEqual(above[::-1], below)

    def test_a_marker_aligns_the_runs(self):
        def find_purple(half):
            pixels = enumerate(zip(*(half[i:3 * WIDTH * 120:3] for i in range(3))))
            return min(i % WIDTH for i, (r, g, b) in pixels if min(r, b) > g + 40)

        marker = 'batch 2 <λ & "π">'
        only = "--include", marker
        self.assertGreater(*map(find_purple, self.draw(OLD, NEW, *only)))
        self.assertEqual(*map(find_purple, self.draw(OLD, NEW, *only, "--align-at", marker)))

    def test_neither_log_is_overwritten(self):
        log = self.write("log.png", OLD.read_bytes())
        for before, after in (log, NEW), (NEW, log):
            self.run_cli("export", after, "--compare", before, "-o", log, status=1)
            self.assertEqual(log.read_bytes(), OLD.read_bytes())

    def test_wrong_calls(self):
        for options, status, message in (
            (("--align-at", "a"), 2, "goes with --compare"),
            (("--compare", OLD, "--view", "histogram"), 2, "a view over time"),
            (("--compare", OLD, "--height", 200), 2, "at least 320"),
            (("--compare", OLD, "--align-at", "absent"), 1, "not in both logs"),
            (("--compare", "absent"), 1, "absent: "),
        ):
            with self.subTest(options):
                done = self.run_cli("export", NEW, "-o", "a.png", *options, status=status)
                self.assertIn(message, done.stderr)
