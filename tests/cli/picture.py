"""Reads back what `export` draws: the colours of a PNG, and the words of a PDF."""

import subprocess
from collections import Counter
from itertools import groupby

from harness import CliTest


def is_grey(colour):
    parts = bytes.fromhex(colour)
    return max(parts) - min(parts) <= 20


class Picture:
    """A colour is six hexadecimal digits, as in hecto-palette.c."""

    def __init__(self, path):
        data = subprocess.check_output(["convert", path, "-depth", "8", "ppm:-"])
        _, size, _, self.data = data.split(b"\n", 3)
        self.width, self.height = map(int, size.split())

    def row(self, y):
        return self.data[3 * self.width * y:3 * self.width * (y + 1)].hex(" ", 3).split()

    def column(self, x):
        return [self.data[i:i + 3].hex() for i in range(3 * x, len(self.data), 3 * self.width)]

    def count(self):
        """How many pixels have each colour."""
        return Counter(self.data.hex(" ", 3).split())

    def bands(self, x):
        """The colours other than grey down a column, as (colour, top, thickness)."""
        return [run for run in list_runs(self.column(x), 4) if not is_grey(run[0])]


def list_runs(colours, at_least):
    """The runs of one colour in a row or a column, as (colour, start, length)."""
    runs, start = [], 0
    for colour, same in groupby(colours):
        length = len(list(same))
        if length >= at_least:
            runs.append((colour, start, length))
        start += length
    return runs


class PictureTest(CliTest):
    def export(self, *arguments, name="out.png"):
        self.run_cli("export", "-o", name, *arguments)
        return self.folder / name

    def look(self, *arguments):
        return Picture(self.export(*arguments))

    def read(self, *arguments):
        """The picture's text, a line for each row of words, with single spaces between them."""
        command = ["pdftotext", "-layout", self.export(*arguments, name="out.pdf"), "-"]
        lines = subprocess.check_output(command, encoding="utf-8").splitlines()
        return "\n".join(" ".join(line.split()) for line in lines if line.strip())
