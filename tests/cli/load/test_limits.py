"""Input at and past each limit of docs/limits.md, under a cap on memory and CPU time."""

import gzip
import json
import lzma
import os
import resource
import struct

from harness import FIXTURES, CliTest

MANUAL = FIXTURES.parent.parent / "docs" / "limits.md"
MIB = 1 << 20
MESSAGE = 19
BLOCK_MARKER = 18
END = b"\xff\xff"
HP_HEADER = b'JOB "a +RTS -hc"\nDATE "d"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n'


def set_caps():
    # A sanitizer reserves terabytes, and is slower.
    is_sanitized = os.environ.get("HECTOGRAPH_SANITIZERS", "none") != "none"
    seconds = 30 if is_sanitized else 5
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    if not is_sanitized:
        resource.setrlimit(resource.RLIMIT_DATA, (256 * MIB, 256 * MIB))


def declare(number, size, description=b""):
    sizes = struct.pack(">HHI", number, size, len(description))
    return b"etb\0" + sizes + description + b"\0\0\0\0ete\0"


def header(*types):
    known = declare(BLOCK_MARKER, 14) + declare(MESSAGE, 0xFFFF)
    return b"hdrbhetb" + known + b"".join(types) + b"hetehdredatb"


def message(time, text=b"a"):
    return struct.pack(">HQH", MESSAGE, time, len(text)) + text


def block(cap, start, end, events):
    return struct.pack(">HQIQH", BLOCK_MARKER, start, 24 + len(events), end, cap) + events


def log(*blocks):
    return header() + b"".join(blocks) + END


class LimitsTest(CliTest):
    def run_capped(self, command, content, *arguments, status=0):
        path = self.write("input", content)
        return self.run_cli(command, path, *arguments, status=status, preexec_fn=set_caps)

    def summarize(self, content):
        done = self.run_capped("summary", content, "--json")
        return json.loads(done.stdout), done.stderr

    def assert_complete(self, content):
        self.assertEqual(self.summarize(content)[0]["state"], "complete")

    def assert_refused(self, content, cause):
        done = self.run_capped("summary", content, status=1)
        self.assertIn(cause, done.stderr)
        self.assertEqual(done.stdout, "")

    def assert_documented(self, *limits):
        for limit in limits:
            self.assertIn(limit, MANUAL.read_text(encoding="utf-8"))

    def test_capabilities(self):
        self.assert_documented("| 4,096 |")
        blocks = [block(cap, 1, 9, message(5)) for cap in range(4097)]
        summary, warning = self.summarize(log(*blocks))
        self.assertEqual((summary["capabilities"], summary["events"]), (4096, 4096))
        self.assertIn("limit of 4096", warning)
        self.assertEqual(self.run_capped("show", log(*blocks)).stdout.count(": cap "), 4096)
        self.run_capped("export", log(*blocks), "-o", "all.png", "--height", "800")

    def test_timestamps(self):
        self.assert_documented("2⁶²")
        last = (1 << 62) - 1
        content = log(block(0, 0, 0, message(1) + message(last) + message(last + 1)))
        summary, warning = self.summarize(content)
        self.assertEqual((summary["events"], summary["last_ns"]), (2, last))
        self.assertIn("impossible time", warning)
        self.run_capped("export", content, "-o", "long.svg")

    def test_header(self):
        self.assert_documented("1,024 event types", "256 KiB", "4 KiB")
        types = [declare(1000 + number, 0) for number in range(1023)]
        self.assert_complete(header(*types[1:]) + END)
        self.assert_refused(header(*types) + END, "limit of 1024 event types")

        wordy = [declare(1000 + number, 0, b"a" * 4096) for number in range(64)]
        self.assert_complete(header(*wordy[1:]) + END)
        self.assert_refused(header(*wordy) + END, "256 KiB")
        self.assert_refused(header(declare(1000, 0, b"a" * 4097)) + END, "header is damaged")

    def test_different_headers(self):
        self.assert_documented("| 256 |")
        logs = [header(declare(0xFFFE - number, 0)) + END for number in range(257)]
        self.assert_complete(b"".join(logs[1:]))
        self.assert_refused(b"".join(logs), "limit of 256")

    def test_clock_jumps(self):
        self.assert_documented("| 16,384 |")
        blocks = [block(0, time, time + 1, message(time)) for time in range(16385, 0, -1)]
        self.assertEqual(self.run_capped("show", log(*blocks[1:])).stdout.count(": cap 0"), 16384)
        self.assert_refused(log(*blocks), "limit is 16384")

    def test_hp_line(self):
        self.assert_documented("| 1 MiB |")
        self.assert_refused(HP_HEADER + b"BEGIN_SAMPLE 0\n" + b"a" * 20 * MIB, "limit of 1 MiB")

    def test_expansion(self):
        self.assert_documented("1,000 times, or 256 MiB")
        zeros = lzma.compress(bytes(8 * MIB), preset=0)
        self.assert_refused(lzma.compress(header()) + zeros * 128, "limit of 1000 times")

    def test_nested_compression(self):
        content = log()
        for _ in range(100):
            content = gzip.compress(content)
        self.assert_refused(content, "compressed file")

    def test_nested_intervals(self):
        depth = 100_000
        starts = b"".join(message(time, b"START a") for time in range(depth))
        stops = b"".join(message(depth + time, b"STOP a") for time in range(depth))
        done = self.run_capped("intervals", log(block(0, 0, 0, starts + stops)), "--json")
        self.assertEqual(json.loads(done.stdout)["intervals"][0]["total_ns"], depth * depth)

    def test_nested_cost_centres(self):
        stack = b"(1)" + b"/".join([b"f"] * 400_000)
        content = HP_HEADER + b"BEGIN_SAMPLE 0\n" + stack + b"\t8\nEND_SAMPLE 0\n"
        done = self.run_capped("heap", content, "--group", "stack", "--json")
        self.assertEqual(json.loads(done.stdout)["bands"][0]["bytes"], [8])

    def test_scripts(self):
        for script, cause in [
            (b"GC " * MIB, "at most 1 MiB"),
            (b"sum " + b"[" * 500_000, "at most 100 deep"),
        ]:
            with self.subTest(cause):
                path = self.write("script", script)
                done = self.run_capped("analyze", log(), "--script-totals", path, status=1)
                self.assertIn(cause, done.stderr)

    def test_pictures(self):
        self.assert_documented("32,000 pixels a side", "128 megapixels")
        content = log(block(0, 1, 9, message(1) + message(9)))
        for size in [
            ["--width", "32001"],
            ["--height", "2147483647"],
            ["--width", "12000", "--height", "12000"],
            ["--width", "5000", "--scale", "8"],
        ]:
            with self.subTest(size):
                done = self.run_capped("export", content, "-o", "big.png", *size, status=2)
                self.assertIn("too large", done.stderr)
        self.assertFalse((self.folder / "big.png").exists())
