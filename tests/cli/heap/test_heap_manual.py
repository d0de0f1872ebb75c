"""The commands and flags of docs/heap.md work as they are written there."""

import re
import shlex
from pathlib import Path

from harness import FIXTURES, CliTest

MANUAL = (Path(__file__).resolve().parents[3] / "docs/heap.md").read_text(encoding="utf-8")
LOG = FIXTURES / "ghc9.10-leak-hi.eventlog"
BY_COST_CENTRE = FIXTURES / "heap/ghc9.0-leak-hc.hp.xz"

PLACEHOLDERS = {"N": "3", "BYTES": "200M", "FILE": "a.svg", "program.eventlog": LOG}
VALUES = {"--include": "round", "--exclude": "round", "--y-axis": "1G", "--form": "stream"}
VALUES |= {"--from": "1s", "--to": "2s"}


def table(heading):
    """The rows under the one that starts with `heading`, each cell as a list of its code spans."""
    text = MANUAL[MANUAL.index(f"\n{heading}"):].lstrip().partition("\n\n")[0]
    rows = text.splitlines()[2:]
    return [[re.findall("`(.+?)`", cell) for cell in row.split("|")[1:-1]] for row in rows]


class HeapManualTest(CliTest):
    def call(self, command, options):
        words = [PLACEHOLDERS.get(word, word) for word in shlex.split(options)]
        words += [VALUES[words[-1]]] if words[-1] in VALUES else []
        if command == "export":
            words = ["--view", "heap", "--width", 400, "-o", "a.png", *words]
        log = BY_COST_CENTRE if words[-1] in ("cost-centre", "stack") else LOG
        with self.subTest(f"{command} {options}"):
            self.assertEqual(self.run_cli(command, log, *words).stderr, "")

    def test_examples(self):
        examples = re.findall(r"^hectograph-cli (.*)", MANUAL, re.MULTILINE)
        self.assertTrue(examples)
        for example in examples:
            self.run_cli(*(PLACEHOLDERS.get(word, word) for word in shlex.split(example)))

    def test_chart_options(self):
        for _, [option], _ in table("| Option | `export` |"):
            self.call("export", option)

    def test_command_options(self):
        for options, words in table("| Option | Effect |"):
            for option in options:
                flag, _, placeholder = option.partition(" ")
                is_choice = placeholder in ("ORDER", "KEY")
                for value in filter(str.islower, words) if is_choice else [placeholder]:
                    self.call("heap", f"{flag} {value}")

    def test_figures_are_in_json_and_csv(self):
        keys = {key for _, [key], _ in table("| Figure |")}
        header = self.run_cli("heap", LOG, "--csv").stdout.splitlines()[0]
        self.assertLess(keys, set(header.split(",")))
        self.assertLess(keys, set(self.ask("heap", LOG)["bands"][0]))

    def test_what_stands_for_the_flags_of_eventlog2html(self):
        for _, spans in table("| eventlog2html |"):
            for span in spans:
                if span != ".hp":
                    self.call(*span.split(" ", 1))
