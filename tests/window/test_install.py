"""What `meson install` lays down is valid, and a desktop and a shell can use it."""

import gzip
import json
import lzma
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import APPLICATION_ID, Application, Desktop

BUILD = Path(os.environ["HECTOGRAPH_BUILD"])
PREFIX = os.environ["HECTOGRAPH_PREFIX"]
FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
SERVER = FIXTURES / "ghc9.0-server.eventlog"
SPARKS = FIXTURES / "ghc9.0-sparks-sampled.eventlog"


def link_installed_files(prefix: Path) -> None:
    """Not `meson install`, which would overwrite the list of files that `uninstall` removes."""
    installed = json.loads((BUILD / "meson-info/intro-installed.json").read_text())
    for source, target in installed.items():
        link = prefix / Path(target).relative_to(PREFIX)
        link.parent.mkdir(parents=True, exist_ok=True)
        if link.suffix == ".desktop":
            link.write_text(Path(source).read_text().replace(f'"{PREFIX}/', f'"{prefix}/'))
        else:
            link.symlink_to(source)


class InstallTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop())
        prefix = cls.desktop.home / ".local"
        cls.bin, cls.share = prefix / "bin", prefix / "share"
        link_installed_files(prefix)
        cls.desktop.run("glib-compile-schemas", cls.share / "glib-2.0/schemas")
        cls.desktop.run("update-mime-database", cls.share / "mime")
        cls.desktop.run("update-desktop-database", cls.share / "applications")

    def assert_silent(self, *command: object) -> None:
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout + done.stderr), (0, ""))

    def complete(self, *words: str) -> list[str]:
        script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            [[ $(complete -p "$1") =~ -F\\ ([a-z_]+) ]] &&
                "${BASH_REMATCH[1]}" "$1" "${!#}" "${@: -2:1}"
            echo "${COMPREPLY[@]}" """
        completion = self.share / "bash-completion/completions" / words[0]
        return self.desktop.run("bash", "-euc", script, completion, *words).split()

    def test_desktop_file_is_valid_and_its_icons_are_there(self) -> None:
        self.assert_silent(
            "desktop-file-validate", self.share / f"applications/{APPLICATION_ID}.desktop"
        )
        for icon in "scalable/apps/{}.svg", "symbolic/apps/{}-symbolic.svg":
            path = self.share / "icons/hicolor" / icon.format(APPLICATION_ID)
            self.assert_silent("xmllint", "--noout", path)

    def test_metainfo_is_valid(self) -> None:
        metainfo = self.share / f"metainfo/{APPLICATION_ID}.metainfo.xml"
        command = ["appstreamcli", "validate", "--no-net", str(metainfo)]
        done = subprocess.run(command, capture_output=True, text=True)
        faults = re.findall(r"^[EW]: \S+ (\S+)", done.stdout, re.MULTILINE)
        # AppStream 1.0 asks for a homepage, and the project has none.
        self.assertIn(
            (done.returncode, faults), [(0, []), (3, ["url-homepage-missing"])], done.stdout
        )

    def test_schema_is_valid(self) -> None:
        schemas = self.share / "glib-2.0/schemas"
        self.assert_silent("glib-compile-schemas", "--strict", schemas)
        self.assertIn(APPLICATION_ID, self.desktop.run("gsettings", "list-schemas").split())

    def test_files_are_known_by_name_and_by_content(self) -> None:
        log = SERVER.read_bytes()
        profile = lzma.decompress((FIXTURES / "heap/ghc9.0-leak-hT.hp.xz").read_bytes())
        cases = {
            "named.eventlog": (b"\0\1", "application/x-ghc-eventlog"),
            "unnamed": (log, "application/x-ghc-eventlog"),
            "a.eventlog.gz": (gzip.compress(log[:99]), "application/x-compressed-ghc-eventlog"),
            "a.eventlog.xz": (lzma.compress(log[:99]), "application/x-compressed-ghc-eventlog"),
            "profile.hp": (profile, "application/x-ghc-heap-profile"),
            "profile": (profile, "application/x-ghc-heap-profile"),
            "with-bom.hp": (b"\xef\xbb\xbf" + profile, "application/x-ghc-heap-profile"),
            "plotter.hp": (b"IN;SP1;PU0,0;PD100,100;\n", None),
            "other.xz": (lzma.compress(b"text"), None),
        }
        for name, (content, expected) in cases.items():
            with self.subTest(name):
                path = self.desktop.home / name
                path.write_bytes(content)
                found = self.desktop.run("gio", "info", "-a", "standard::content-type", path)
                content_type = found.split()[-1]
                self.assertEqual(content_type if "ghc" in content_type else None, expected)

    def test_gio_open_adds_a_window_to_the_running_instance(self) -> None:
        application = Application(self.desktop, self.bin / "hectograph", SERVER)
        self.addCleanup(application.quit)
        application.window().wait_for("status", "ready")

        log = Path(shutil.copy(SPARKS, self.desktop.home / "a b.eventlog"))
        self.desktop.run("gio", "open", log)
        application.window(2).wait_for("status", "ready")
        self.desktop.find_window(log.name)
        self.desktop.find_window(SERVER.name)

    def test_man_pages_and_completion_have_every_command_and_option(self) -> None:
        usage = self.desktop.run(self.bin / "hectograph-cli", "--help")
        commands = re.findall(r"^  ([a-z]\S*)  ", usage, re.M)
        self.assertIn("export", commands)
        self.assertEqual(self.complete("hectograph", "--for", "h"), ["heap"])
        self.assertEqual(self.complete("hectograph-cli", ""), [*commands, "--help", "--version"])

        for program, *command in [["hectograph"], *(["hectograph-cli", c] for c in commands)]:
            with self.subTest(program=program, command=command):
                usage = self.desktop.run(self.bin / program, *command, "--help")
                pattern = r"^  (?:-\w, )?(--(?!help-(?:all|gapplication) )[\w-]+)"
                options = re.findall(pattern, usage, re.M)
                self.assertEqual(self.complete(program, *command, "--"), options)
                self.assertEqual(self.complete(program, *command, "Main"), [])

                page = self.share / f"man/man1/{program}.1"
                self.assert_silent("groff", "-man", "-Tutf8", "-ww", "-z", page)
                text = self.desktop.run("groff", "-man", "-Tutf8", "-P-cbou", page)
                for word in *command, *options:
                    self.assertIn(word, text)

    def complete_in_fish(self, line: str) -> list[str]:
        script = "source $argv[1]; complete -C $argv[2]"
        completion = self.share / "fish/vendor_completions.d/hectograph-cli.fish"
        lines = self.desktop.run("fish", "--no-config", "-c", script, completion, line).splitlines()
        return [line.split("\t")[0] for line in lines]

    def complete_in_zsh(self, line: str) -> str:
        """Types into a terminal, because zsh completes only in its line editor."""
        script = """zmodload zsh/zpty; zpty shell zsh -f
            zpty -w shell "fpath=($0 \\$fpath); autoload compinit; compinit -uD"
            zpty -w shell "$1"$'\\t\\001: ' $'\\005; print do""ne'
            zpty -r shell text '*done*'; print -r -- $text"""
        return self.desktop.run("zsh", "-fc", script, self.share / "zsh/site-functions", line)

    def test_values_are_completed_in_each_shell(self) -> None:
        cases = {
            ("export", "--view", "sl"): "slowest",
            ("export", "--hide", "memory-r"): "memory-returned",
            ("export", "--by", "al"): "allocation",
            ("record", "--for", "b"): "build",
            ("threads", "--sort", "bla"): "black-hole",
        }
        for (command, option, start), value in cases.items():
            with self.subTest(value):
                line = f"hectograph-cli {command} {option} {start}"
                self.assertEqual(self.complete(*line.split()), [value])
                self.assertEqual(
                    self.complete("hectograph-cli", command, option, "=", start), [value]
                )
                self.assertEqual(self.complete_in_fish(line), [value])
                self.assertIn(value, self.complete_in_zsh(line))

    def test_the_manual_is_installed_with_its_pictures(self) -> None:
        manual = (self.share / "doc/hectograph/manual.html").read_text()
        self.assertIn('src="data:image/png;base64,', manual)
        self.assertNotRegex(manual, r'href="[^#]')


if __name__ == "__main__":
    unittest.main()
