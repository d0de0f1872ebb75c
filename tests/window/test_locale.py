"""In a German locale, what people read is German, and what programs read does not change."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import Application, Desktop, wait_until

PROGRAM = Path(os.environ["HECTOGRAPH"])
CLI = Path(os.environ["HECTOGRAPH_CLI"])
FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
SERVER = FIXTURES / "ghc9.0-server.eventlog"
LEAK = FIXTURES / "ghc9.10-leak-hi.eventlog"
SPARKS = FIXTURES / "ghc9.0-sparks-full.eventlog"
TRUNCATED = FIXTURES / "cut-mid-event.eventlog"
BIOGRAPHY = FIXTURES / "heap" / "ghc9.0-leak-hb.hp.xz"
NONMOVING = FIXTURES / "nonmoving" / "ghc9.10-server-nonmoving.eventlog.xz"

ENGLISH = {"LANG": "C.UTF-8"}
GERMAN = {"LANG": "de_DE.UTF-8"}


def setUpModule() -> None:
    folder = unittest.enterModuleContext(tempfile.TemporaryDirectory())
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", f"{folder}/de_DE.UTF-8"], check=True)
    GERMAN["LOCPATH"] = folder
    GERMAN["HECTOGRAPH_LOCALEDIR"] = os.environ["HECTOGRAPH_LOCALEDIR"]


def ask(locale: dict[str, str], *arguments: object) -> bytes:
    sanitizers = {name: value for name, value in os.environ.items() if "SAN_OPTIONS" in name}
    command = [str(word) for word in (CLI, *arguments)]
    return subprocess.run(command, env=sanitizers | locale, capture_output=True, check=True).stdout


class CommandLineTest(unittest.TestCase):
    def test_text_follows_the_locale(self) -> None:
        self.assertRegex(ask(ENGLISH, "summary", SERVER).decode(), r"GC pauses +\d+\.\d+ m?s")
        self.assertRegex(ask(GERMAN, "summary", SERVER).decode(), r"GC-Pausen +\d+,\d+ m?s")

    def test_json_csv_and_show_do_not(self) -> None:
        calls = [("show", log) for log in (SERVER, LEAK, SPARKS, TRUNCATED, NONMOVING)]
        calls += [("summary", "--json", log) for log in (SPARKS, TRUNCATED, BIOGRAPHY, NONMOVING)]
        for form in "--json", "--csv":
            calls += [("histogram", form, f"--of={of}", SPARKS) for of in ("sparks", "gc", "runs")]
            calls += [("heap", form, "--bands=2", log) for log in (LEAK, BIOGRAPHY)]
            calls += [("heap", form, "--group=module", LEAK)]
        for call in calls:
            with self.subTest(call):
                expected = ask(ENGLISH, *call)
                self.assertRegex(expected, rb"\d{4}")
                self.assertEqual(ask(GERMAN, *call), expected)

    def test_options_take_a_decimal_point(self) -> None:
        call = "summary", "--json", "--from=1.5ms", "--to=0.0125s", SERVER
        self.assertEqual(ask(GERMAN, *call), ask(ENGLISH, *call))


class WindowTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop())
        cls.desktop.env |= GERMAN
        application = Application(cls.desktop, PROGRAM, LEAK)
        cls.addClassCleanup(application.quit)
        cls.window = application.window()
        cls.window.wait_for("status", "ready")

    def copy_tab(self, page: str, word: str) -> str:
        def copy() -> str:
            self.window.activate("copy-details")
            return self.desktop.read_clipboard()

        self.window.activate("details-page", "s", page)
        return wait_until(copy, lambda text: word in text, word)

    def test_figures_follow_the_locale(self) -> None:
        text = self.copy_tab("summary", "Verstrichen")
        allocated = json.loads(ask(ENGLISH, "summary", "--json", LEAK))["allocated_bytes"]
        self.assertRegex(text, r"Verstrichen +\d+,\d+ m?s")
        self.assertIn(f"{allocated:,} B".replace(",", "."), text)

    def test_exported_table_does_not(self) -> None:
        path = self.desktop.home / "bands.csv"
        self.copy_tab("heap", "Wachstum")
        self.window.activate("export-table-to", "s", str(path))
        wait_until(path.exists)
        self.assertEqual(path.read_bytes(), ask(ENGLISH, "heap", "--csv", "--bands=0", LEAK))


if __name__ == "__main__":
    unittest.main()
