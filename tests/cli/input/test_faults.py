"""Outputs that cannot be written, and logs that change under a command."""

import os
import resource
import shutil
import signal
import subprocess

from harness import CLI, FIXTURES, CliTest

SERVER = FIXTURES / "ghc9.0-server.eventlog"
NOBODY = 65534
PRINTING_CALLS = [
    ["--help"],
    ["--version"],
    ["show", SERVER],
    ["summary", SERVER],
    ["summary", SERVER, "--json"],
    ["histogram", SERVER, "--of", "gc", "--csv"],
    ["findings", SERVER],
    ["intervals", SERVER],
    ["heap", FIXTURES / "ghc9.10-leak-hi.eventlog"],
]


def fill_disk():
    """A write past the first kilobyte of a file fails."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))


class FaultsTest(CliTest):
    def test_closed_pipe_is_a_quiet_end(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for call in PRINTING_CALLS:
            with self.subTest(call):
                done = subprocess.run([CLI, *call], stdout=writer, stderr=subprocess.PIPE)
                self.assertIn(done.returncode, [0, -signal.SIGPIPE])
                self.assertEqual(done.stderr, b"")

    def test_full_disk_on_standard_output(self):
        with open("/dev/full", "wb") as full:
            for call in PRINTING_CALLS:
                with self.subTest(call):
                    self.assertIn("No space", self.run_cli(*call, status=1, stdout=full).stderr)

    def test_full_disk_keeps_the_earlier_picture(self):
        for name in "old.png", "old.svg", "old.pdf":
            with self.subTest(name):
                old = self.write(name, b"earlier")
                done = self.run_cli("export", SERVER, "-o", old, status=1, preexec_fn=fill_disk)
                self.assertIn("File too large", done.stderr)
                self.assertIn(name, done.stderr)
                self.assertEqual(old.read_bytes(), b"earlier")
                self.assertEqual(list(self.folder.iterdir()), [old])
                old.unlink()

    def test_full_disk_leaves_no_new_file(self):
        self.run_cli("analyze", SERVER, status=1, preexec_fn=fill_disk)
        self.run_cli("export", SERVER, "-o", "new.png", status=1, preexec_fn=fill_disk)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_unusable_folder(self):
        self.write("file", b"")
        for output, cause in ("absent/a.png", "No such file"), ("file/a.png", "Not a directory"):
            with self.subTest(cause):
                done = self.run_cli("export", SERVER, "-o", output, status=1)
                self.assertIn(cause, done.stderr)
                self.assertIn(output, done.stderr)

    def test_unwritable_folder(self):
        # Root may write anywhere, and another user may not be able to reach the build.
        copies = [shutil.copy(path, self.folder) for path in (CLI, SERVER)]
        self.folder.chmod(0o555)
        done = self.run_cli(
            "export", copies[1], "-o", "a.png",
            status=1, executable=copies[0], user=NOBODY if os.geteuid() == 0 else None,
            env={"ASAN_OPTIONS": "detect_leaks=0", "LSAN_OPTIONS": ""},
        )  # fmt: skip
        self.assertIn("Permission denied", done.stderr)
        self.assertEqual(len(list(self.folder.iterdir())), len(copies))

    def show_while(self, change):
        """`show` stops at a full pipe, long before it has read all events back."""
        log = self.write("run.eventlog", SERVER.read_bytes())
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
        environment = {**os.environ, "LC_ALL": "C"}
        with subprocess.Popen([CLI, "show", log], env=environment, **pipes) as run:
            first = run.stdout.read(1)
            change(log)
            rest, errors = run.communicate()
        return run.returncode, (first + rest).decode(), errors.decode()

    def test_rerun_under_show(self):
        whole = self.run_cli("show", SERVER).stdout
        for content in b"", (FIXTURES / "ghc9.10-server.eventlog").read_bytes():
            status, text, errors = self.show_while(lambda log: log.write_bytes(content))
            self.assertEqual(status, 1)
            self.assertIn("overwritten", errors)
            self.assertTrue(whole.startswith(text))

    def test_replacing_or_deleting_does_not_disturb_show(self):
        whole = self.run_cli("show", SERVER).stdout
        for change in os.unlink, lambda log: self.write("new", b"").replace(log):
            self.assertEqual(self.show_while(change), (0, whole, ""))

    def test_bytes_that_look_like_a_block_marker_invent_no_events(self):
        """In a damaged block, a stop with status 18 reads as a marker that spans 135 years."""
        summary = self.ask("summary", FIXTURES / "false-marker.eventlog.xz")
        self.assertEqual((summary["events"], summary["last_ns"]), (2822, 6_235_573))
