"""Files that change under the window, and exports that cannot be written."""

import gzip
import os
import resource
import shutil
import tempfile
import unittest
from pathlib import Path

from harness import Application, Desktop, wait_until

PROGRAM = Path(os.environ["HECTOGRAPH"])
FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
SERVER = FIXTURES / "ghc9.0-server.eventlog"


class FaultsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop())

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.log = Path(shutil.copyfile(SERVER, self.folder / "run.eventlog"))
        self.application = Application(self.desktop, PROGRAM, self.log)
        self.addCleanup(self.application.quit)
        self.window = self.application.window()
        self.window.wait_for("status", "ready")

    def search(self, text: str) -> int:
        self.window.activate("search", "s", "nothing says this")
        self.window.wait_for("match-count", 0)
        self.window.activate("search", "s", text)
        return self.window.wait_for("match-count", lambda count: count > 0)

    def test_replaced_or_deleted_log_stays_readable(self) -> None:
        n_matches = self.search("stopping")
        other = Path(shutil.copy(SERVER, self.folder))
        for change in lambda: other.replace(self.log), self.log.unlink:
            self.window.activate("reload")
            self.window.wait_for("problem", "")
            self.window.wait_for("status", "ready")
            change()
            self.window.wait_for("problem", lambda text: "has changed" in text)
            self.assertEqual(self.search("stopping"), n_matches)

        self.window.activate("reload")
        self.window.wait_for("problem", lambda text: "No such file" in text)
        self.assertEqual(self.window.state("status"), "ready")

    def test_bar_names_what_spoilt_a_file(self) -> None:
        packed = bytearray(gzip.compress(SERVER.read_bytes(), 1))
        packed[-6] ^= 1
        for content, cause in [
            (bytes(packed), "fails its checksum"),
            ((FIXTURES / "broken/forked.hp").read_bytes(), "Several processes"),
            ((FIXTURES / "broken/two-writers.hp").read_bytes(), "4 whole censuses"),
            ((FIXTURES / "broken/interleaved.eventlog").read_bytes(), "117 events"),
        ]:
            self.log.write_bytes(content)
            self.window.activate("reload")
            self.window.wait_for("problem", lambda text: cause in text)
            self.window.wait_for("status", "ready")

    def test_failed_export_leaves_nothing(self) -> None:
        old = self.folder / "old.svg"
        old.write_text("earlier")
        limit = 64 << 10
        resource.prlimit(self.application.process.pid, resource.RLIMIT_FSIZE, (limit, limit))

        for path in old, self.folder / "new.svg", self.folder / "absent" / "new.svg":
            self.window.activate("export-to", "s", str(path))
        # The program ends only when its exports have.
        self.window.activate("close")
        self.application.process.wait()

        self.assertEqual(old.read_text(), "earlier")
        self.assertEqual(sorted(self.folder.iterdir()), [old, self.log])

    def test_last_window_closed_in_mid_load(self) -> None:
        # A gibibyte of zeros, which takes no room on disk and is searched for the next block.
        with self.log.open("r+b") as log:
            log.truncate(SERVER.stat().st_size // 2)
            log.truncate(1 << 30)

        self.window.activate("reload")
        self.assertEqual(self.window.state("status"), "loading")
        self.window.activate("close")
        wait_until(self.application.process.poll, lambda status: status is not None)


if __name__ == "__main__":
    unittest.main()
