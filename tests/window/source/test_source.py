"""The Source page of the sidebar, in the real window."""

import shutil
import unittest

from harness import Application, Desktop, wait_until
from table_tab import FIXTURES, PROGRAM

RECORDED = FIXTURES / "source"


class SourceTest(unittest.TestCase):
    def setUp(self) -> None:
        self.desktop = self.enterContext(Desktop())
        self.desktop.env["GSETTINGS_BACKEND"] = "keyfile"
        self.logs, self.code = self.desktop.home / "logs", self.desktop.home / "code"
        self.logs.mkdir()
        self.code.mkdir()

    def open(self, name: str) -> None:
        application = Application(self.desktop, PROGRAM, shutil.copy(RECORDED / name, self.logs))
        self.addCleanup(application.quit)
        self.window = application.window()
        self.window.wait_for("status", "ready")

    def choose_until(self, action: str, signature: str, position: str) -> None:
        """Chooses the first row, which has no effect until the tab has its rows."""

        def choose() -> str:
            self.window.activate(action, signature, 0)
            self.window.settle()
            return self.window.state("source-position")

        wait_until(choose, lambda shown: shown == position, position)

    def test_a_finding_leads_to_its_line_and_on_to_the_editor(self) -> None:
        source = shutil.copy(RECORDED / "Orders.hs", self.logs)
        opened = self.desktop.home / "opened"
        command = f"""sh -c 'echo "$@" >{opened}' editor --line=%l %f"""
        self.desktop.run("gsettings", "set", "org.hectograph.Hectograph", "editor-command", command)
        self.open("leak.eventlog.xz")
        self.assertFalse(self.window.is_enabled("open-in-editor"))

        self.window.activate("details-page", "s", "findings")
        self.choose_until("go-to-finding", "u", f"{source}:13")
        self.assertEqual(self.window.state("sidebar-page"), "source")
        self.window.activate("open-in-editor")
        wait_until(lambda: opened.exists() and opened.read_text() == f"--line=13 {source}\n")

    def test_a_narrow_window_shows_the_source_over_the_timeline(self) -> None:
        source = shutil.copy(RECORDED / "Orders.hs", self.logs)
        self.open("leak.eventlog.xz")
        self.window.focus("leak.eventlog.xz")
        self.desktop.xdotool("windowsize", self.window.x_id, "500", "720")
        self.window.wait_for("show-sidebar", False)

        self.window.activate("details-page", "s", "findings")
        self.choose_until("go-to-finding", "u", f"{source}:13")
        self.window.wait_for("show-sidebar", True)

    def test_a_prof_file_finds_its_source_in_an_added_folder(self) -> None:
        source = shutil.copy(RECORDED / "Orders.hs", self.code)
        self.open("orders.prof")
        self.window.wait_for("details-page", "profile")
        self.window.activate("add-source-folder-at", "s", str(self.code))
        self.choose_until("profile-row", "x", f"{source}:9")

        self.window.activate("forget-source-folders")
        self.window.wait_for("source-position", "")

    def test_prefixes_belong_to_their_log(self) -> None:
        self.open("orders.eventlog.xz")
        self.window.activate("start-prefix", "s", "BEGIN ")
        self.window.activate("open-file", "s", str(RECORDED / "leak.eventlog.xz"))
        self.window.wait_for("start-prefix", "START ")
        self.window.activate("open-file", "s", str(RECORDED / "orders.eventlog.xz"))
        self.window.wait_for("start-prefix", "BEGIN ")


if __name__ == "__main__":
    unittest.main()
