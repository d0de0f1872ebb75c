"""`show` and its filters, and what all commands share: input, options and exit statuses."""

import bz2
import gzip
import lzma
import re

from harness import FIXTURES, CliTest

SERVER = FIXTURES / "ghc9.0-server.eventlog"


class ShowTest(CliTest):
    def events(self, *arguments):
        return self.run_cli("show", *arguments).stdout.split("Events:\n")[1].split("\n")[:-2]

    def test_wording_and_order(self):
        events = self.events(SERVER)
        self.assertEqual(events[0], "364013: created capset 0 of type CapsetOsProcess")
        self.assertIn('2114956: cap 1: marker: batch 1 <λ & "π">', events)
        times = [int(line.split(":")[0]) for line in events]
        self.assertEqual(times, sorted(times))
        self.assertEqual(len(events), self.ask("summary", SERVER)["events"])

    def test_filters_equal_a_search_of_the_whole_text(self):
        events = self.events(SERVER)
        for options, pattern in [
            (["--cap", "1"], r"^\d+: cap 1: "),
            (["--cap", "none"], r"^\d+: (?!cap \d+: )"),
            (["--kind", "marker,message"], r": (marker:|START|STOP) "),
            (["--grep", "λ|^START d"], r"λ|: START d"),
            (["--grep", "^start D", "-i", "--cap", "0"], r"cap 0: START d"),
            (["--from", "2ms", "--to", "0.003s"], r"^2\d{6}:"),
        ]:
            with self.subTest(options):
                expected = [line for line in events if re.search(pattern, line)]
                self.assertTrue(expected)
                self.assertEqual(self.events(*options, SERVER), expected)

    def test_thread_filter_takes_what_the_thread_did(self):
        events = self.events(SERVER, "--thread", "5")
        self.assertIn("1886845: cap 1: creating thread 5", events)
        self.assertIn("2119052: cap 1: START batch", events)
        self.assertFalse([line for line in events if "parse" in line or "thread 6" in line])

    def test_text_cannot_drive_a_terminal(self):
        text = self.run_cli("show", FIXTURES / "text-stays-text.eventlog").stdout
        self.assertIn("␛[31mred␇", text)
        self.assertNotRegex(text, "[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class InputTest(CliTest):
    def test_compressed_logs_equal_the_plain_one(self):
        expected = self.run_cli("show", SERVER).stdout
        for module in gzip, lzma, bz2:
            with self.subTest(module.__name__):
                packed = self.write("packed", module.compress(SERVER.read_bytes()))
                self.assertEqual(self.run_cli("show", packed).stdout, expected)

    def test_cut_compressed_log_is_truncated(self):
        packed = gzip.compress(SERVER.read_bytes())
        summary = self.ask("summary", self.write("cut.gz", packed[: len(packed) // 2]))
        self.assertEqual(summary["state"], "truncated")
        self.assertGreater(summary["events"], 5000)

    def test_damage_warns_and_still_answers(self):
        done = self.run_cli("summary", FIXTURES / "spliced-event.eventlog")
        self.assertIn("byte 60033", done.stderr)

    def test_unusable_input_exits_1_and_names_the_cause(self):
        for path, cause in [
            (self.folder / "absent", "No such file"),
            (self.folder, "folder"),
            (self.write("empty.gz", gzip.compress(b"")), "empty"),
            (self.write("short", b"hdrbhet"), "inside its header"),
        ]:
            with self.subTest(cause):
                self.assertIn(cause, self.run_cli("summary", path, status=1).stderr)

    def test_full_disk_exits_1(self):
        with open("/dev/full", "wb") as full:
            self.assertIn("No space", self.run_cli("show", SERVER, status=1, stdout=full).stderr)

    def test_wrong_calls_exit_2(self):
        for arguments in [
            [],
            ["frobnicate", SERVER],
            ["show"],
            ["show", SERVER, SERVER],
            ["show", SERVER, "--kind", "nope"],
            ["show", SERVER, "--grep", "("],
            ["show", SERVER, "--cap", "-1"],
            ["show", SERVER, "--from", "5"],
            ["show", SERVER, "--from", "99999999999999999999s"],
            ["show", SERVER, "--from", "2s", "--to", "1s"],
        ]:
            with self.subTest(arguments):
                self.assertEqual(self.run_cli(*arguments, status=2).stdout, "")
