"""Text from a log: the environment is left out unless it is asked for, and the rest stays text."""

import json
import struct

from harness import CliTest

CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x9f]"
NONCHARACTERS = "\ufdd0\ufffe\uffff\U0001fffe"
ODD = f"a\x1b[1m\x1f\x7f\x85\x9b1m{NONCHARACTERS}"
NO_CAP = 0xFFFF
VARIABLE = 0xFFFF
FIXED_SIZES = {0: 4, 1: 4, 2: 10, 18: 14, 162: 8, 165: 8, 168: 8}
VIEWS = "timeline", "heap", "intervals", "threads", "histogram", "profile", "stacks"


def make_block(cap, start, events):
    body = b"".join(
        struct.pack(">HQ", id_, start + 1000 * i)
        + (b"" if id_ in FIXED_SIZES else struct.pack(">H", len(payload)))
        + payload
        for i, (id_, payload) in enumerate(events)
    )
    return struct.pack(">HQIQH", 18, start, 24 + len(body), start + 1000 * len(events), cap) + body


def make_log(text):
    """It has `text` wherever a log has text, and a secret in its environment."""
    one = struct.pack(">I", 1)
    census = [(162, bytes(8)), (164, struct.pack(">BQ", 0, 4096) + text + b"\0"), (165, bytes(8))]
    process = [
        (29, bytes(4) + text),
        (30, bytes(4) + text + b"\0"),
        (31, bytes(4) + b"TOKEN=secret\0"),
        (160, struct.pack(">BQI", 0, 1000, 7) + text + bytes(7)),
        (168, struct.pack(">Q", 1000)),
        (161, one + (text + b"\0") * 3 + b"\0"),
        (167, struct.pack(">IQBI", 0, 1, 1, 1)),
        *census * 2,
    ]
    thread = [
        (0, one),
        (44, one + text),
        (1, one),
        (58, text),
        (19, b"START " + text),
        (19, b"STOP " + text),
        (2, struct.pack(">IHI", 1, 5, 0)),
    ]
    types = b"".join(
        b"etb\0" + struct.pack(">HHII", id_, FIXED_SIZES.get(id_, VARIABLE), 0, 0) + b"ete\0"
        for id_ in sorted({18, *dict(process + thread)})
    )
    blocks = make_block(NO_CAP, 1000, process) + make_block(0, 5500, thread)
    return b"hdrbhetb" + types + b"hetehdredatb" + blocks + b"\xff\xff"


class EnvironmentTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write("in", make_log(b"plain"))

    def test_text_has_it_only_on_request(self):
        for command in (
            "show",
            "show caps",
            "show threads",
            "show --pretty-time",
            "show --follow",
            "inc",
            "inc force",
            "convert --format jsonl",
            "convert --format csv",
        ):
            with self.subTest(command):
                text = self.run_cli(*command.split(), "in").stdout
                self.assertIn("capset 0: env: […]", text)
                self.assertNotIn("secret", text)
                text = self.run_cli(*command.split(), "--environment", "in").stdout
                self.assertIn("TOKEN=secret", text)

    def test_grep_cannot_probe_it(self):
        self.assertNotIn("env:", self.run_cli("show", "--grep=TOKEN=s", "in").stdout)
        self.assertIn("env:", self.run_cli("show", "--grep=TOKEN=s", "--environment", "in").stdout)

    def test_logs_have_it_only_on_request(self):
        out = self.folder / "out"
        for command in (
            "cut in -o out",
            "cut in -o out --from 9us",
            "cut in -o out --to 2us",
            "cut in -o out --redact",
            "merge out in in",
        ):
            for flags in [], ["--environment"]:
                with self.subTest(command, flags=flags):
                    self.run_cli(*command.split(), *flags)
                    self.assertEqual(b"secret" in out.read_bytes(), bool(flags))
                    out.unlink()


class OddTextTest(CliTest):
    def setUp(self):
        super().setUp()
        self.log = self.write("in\x9b", make_log(ODD.encode() + b"\x9b"))

    def test_no_output_has_a_control_or_the_environment(self):
        tables = "threads", "heap", "intervals", "profile"
        commands = [
            *("show", "inc", "validate", "profile --folded"),
            *(f"{name} {flag}" for name in ("summary", "findings") for flag in ("", "--json")),
            *(f"{name} {flag}" for name in tables for flag in ("", "--json", "--csv")),
            *(f"convert --format {name}" for name in ("chrome", "speedscope", "jsonl", "csv")),
            *(f"compare {self.log.name} {flag}" for flag in ("", "--json")),
        ]
        for command in commands:
            with self.subTest(command):
                done = self.run_cli(*command.split(), self.log)
                self.assertTrue(done.stdout)
                self.assertNotRegex(done.stdout + done.stderr, f"{CONTROLS}|secret")

    def test_warning_has_no_control(self):
        self.log.write_bytes(self.log.read_bytes()[:-5])
        warning = self.run_cli("summary", self.log).stderr
        self.assertIn("warning", warning)
        self.assertNotRegex(warning, CONTROLS)

    def test_json_keeps_the_text(self):
        self.assertEqual(self.ask("threads", self.log)["threads"][0]["label"], ODD + "\ufffd")
        chrome = json.loads(self.run_cli("convert", "--format=chrome", self.log).stdout)
        self.assertIn(ODD + "\ufffd", [event["name"] for event in chrome["traceEvents"]])

    def test_every_view_with_text_is_drawn_in_every_format(self):
        for view in VIEWS:
            for suffix, start in ("pdf", b"%PDF"), ("svg", b"<?xml"), ("png", b"\x89PNG"):
                with self.subTest(view=view, suffix=suffix):
                    self.run_cli("export", "--view", view, "-o", f"out.{suffix}", self.log)
                    self.assertTrue((self.folder / f"out.{suffix}").read_bytes().startswith(start))
