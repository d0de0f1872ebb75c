"""The installed Flatpak in its sandbox, with real portals. build-aux/test-flatpak runs this."""

import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path
from typing import Any

from harness import APPLICATION_ID, Application, Desktop, Window, stop, wait_until

INSTALLATION = Path(os.environ["FLATPAK_USER_DIR"])
SERVER = Path(__file__).resolve().parent.parent / "fixtures/ghc9.0-server.eventlog"

# Each needs those before it.
PORTALS = {
    "xdg-permission-store": "org.freedesktop.impl.portal.PermissionStore",
    "xdg-document-portal": "org.freedesktop.portal.Documents",
    "xdg-desktop-portal-gtk": "org.freedesktop.impl.portal.desktop.gtk",
    "xdg-desktop-portal": "org.freedesktop.portal.Desktop",
}

# Portals name files by our scratch runtime folder, while the sandbox always has the usual one.
# On a desktop the two are the same; here a link inside the sandbox makes up for it.
LINK_RUNTIME_FOLDER = 'ln -sfn "$XDG_RUNTIME_DIR/doc" "$0/doc"; XDG_RUNTIME_DIR=$0 exec "$@"'


class FlatpakTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = desktop = cls.enterClassContext(Desktop())
        desktop.env |= {"FLATPAK_USER_DIR": str(INSTALLATION), "XDG_CURRENT_DESKTOP": "GNOME"}
        # Only our own warnings are fatal, not those of Flatpak and the portals.
        cls.strict = "--env=G_DEBUG=" + desktop.env.pop("G_DEBUG")
        for program, name in PORTALS.items():
            portal = subprocess.Popen([f"/usr/libexec/{program}"], env=desktop.env)
            desktop.callback(stop, portal)
            desktop.run("gdbus", "wait", "--session", name)

    def setUp(self) -> None:
        self.folder = self.desktop.home / self.id()
        self.folder.mkdir()
        self.log = Path(shutil.copy(SERVER, self.folder))

    def sandboxed(self, *command: object) -> list[Any]:
        """Files between @@ and @@ are handed in through the portal, as by the desktop file."""
        return [
            "flatpak", "run", self.strict, "--file-forwarding", "--command=sh", APPLICATION_ID,
            "-ec", LINK_RUNTIME_FOLDER, self.desktop.env["XDG_RUNTIME_DIR"], *command,
        ]  # fmt: skip

    def start(self, *files: Path) -> Window:
        application = Application(self.desktop, *self.sandboxed("hectograph", "@@u", *files, "@@"))
        self.addCleanup(application.quit)
        return application.window()

    def show_log(self) -> Window:
        window = self.start(self.log)
        window.wait_for("status", "ready")
        window.focus(self.log.name)
        return window

    def test_log_is_out_of_reach_until_it_is_chosen(self) -> None:
        window = self.start()
        window.activate("open-file", "s", str(self.log))
        window.wait_for("status", "failed")
        window.activate("open")
        self.desktop.answer_file_dialog("Open a Log", self.log)
        window.wait_for("status", "ready")

    def test_log_named_at_the_start_opens_and_exports(self) -> None:
        window = self.show_log()
        window.screenshot(INSTALLATION.parent / "window.png")
        picture = self.folder / "chosen.png"
        # The portal would hide a file whose name we completed, so the first must write nothing.
        for path in self.folder / "no-extension", picture:
            window.activate("export")
            self.desktop.answer_file_dialog("Export Image", path)
            window.settle()
        wait_until(picture.exists)
        self.assertEqual(picture.read_bytes()[1:4], b"PNG")
        self.assertCountEqual(self.folder.iterdir(), [self.log, picture])

    def test_command_line_reads_a_compressed_log(self) -> None:
        def summarize(log: Path) -> object:
            command = self.sandboxed("hectograph-cli", "summary", "--json", "@@", log, "@@")
            return json.loads(self.desktop.run(*command))

        self.desktop.run("gzip", "--keep", self.log)
        self.assertEqual(summarize(Path(f"{self.log}.gz")), summarize(self.log))

    def test_logs_are_unpacked_on_disk(self) -> None:
        name = Path(self.desktop.run(*self.sandboxed("mktemp")).strip())
        cache = self.desktop.home / ".var/app" / APPLICATION_ID / "cache"
        self.assertTrue((cache / "tmp" / name.name).exists())


if __name__ == "__main__":
    unittest.main()
