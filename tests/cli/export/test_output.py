"""What every command that writes a file does with the file that is there, and with its name."""

import bz2
import gzip
import lzma
import os
import resource
import shutil
import signal
import stat
import struct
import subprocess
from contextlib import suppress
from pathlib import Path

from harness import CLI, FIXTURES, CliTest

SERVER = FIXTURES / "ghc9.0-server.eventlog"
SMALL = FIXTURES / "equal-times.eventlog"
NOBODY = 65534
ACL = "system.posix_acl_access"

# The name that each call writes, given a log that is called "run".
WRITERS = {
    "cut.eventlog": ["cut", "-o", "cut.eventlog"],
    "merged.eventlog": ["merge", "--force", "merged.eventlog", SMALL],
    "events.csv": ["convert", "-o", "events.csv"],
    "picture.svg": ["export", "-o", "picture.svg"],
    "run.totals.txt": ["analyze", "--totals"],
}


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


class OutputTest(CliTest):
    def setUp(self):
        super().setUp()
        self.log = self.write("run", SMALL.read_bytes())

    def list_names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def cut_as_plain_user(self, output, status):
        """Root may write anywhere, and another user may not be able to reach the build."""
        self.folder.chmod(0o777)
        self.log.chmod(0o644)
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
        return self.run_cli(
            "cut", self.log, "-o", output,
            status=status, executable=shutil.copy(CLI, self.folder), **user,
            env={"ASAN_OPTIONS": "detect_leaks=0", "LSAN_OPTIONS": ""},
        )  # fmt: skip

    def test_no_name_of_an_input_is_written(self):
        for name, call in WRITERS.items():
            for link in os.link, os.symlink:
                with self.subTest(name, link=link.__name__):
                    link(self.log, self.folder / name)
                    self.assertIn("being read", self.run_cli(*call, self.log, status=1).stderr)
                    self.assertTrue((self.folder / name).samefile(self.log))
                    self.assertEqual(self.log.read_bytes(), SMALL.read_bytes())
                    (self.folder / name).unlink()

    def test_file_on_standard_input_is_an_input(self):
        for name, call in WRITERS.items():
            for content in SMALL.read_bytes(), gzip.compress(SMALL.read_bytes()):
                log = self.write(name.replace("run", "stream"), content)
                with self.subTest(name), log.open("rb") as stdin:
                    done = self.run_cli(*call, "-", stdin=stdin, status=1)
                    self.assertIn("being read", done.stderr)
                    self.assertEqual(log.read_bytes(), content)

    def test_file_behind_a_pipe_is_an_input(self):
        for name, call in WRITERS.items():
            for content in SMALL.read_bytes(), gzip.compress(SMALL.read_bytes()):
                log = self.write(name.replace("run", "stream"), content)
                cat = subprocess.Popen(["cat", log], stdout=subprocess.PIPE)
                with self.subTest(name), cat:
                    done = self.run_cli(*call, "-", stdin=cat.stdout, status=1)
                    self.assertIn("being read", done.stderr)
                    self.assertEqual(log.read_bytes(), content)

    def test_mode_is_kept(self):
        for name, call in WRITERS.items():
            with self.subTest(name):
                self.run_cli(*call, self.log, umask=0o027)
                content = (self.folder / name).read_bytes()
                self.assertEqual(mode_of(self.folder / name), 0o640)
                for mode in 0o600, 0o664:
                    output = self.write(name, b"earlier")
                    output.chmod(mode)
                    self.run_cli(*call, self.log, umask=0o022)
                    self.assertEqual((mode_of(output), output.read_bytes()), (mode, content))

    def test_owner_is_kept_and_another_group_gains_nothing(self):
        if os.geteuid() != 0:
            self.skipTest("only root can give a file away")
        output = self.write("out", b"earlier")
        output.chmod(0o640)
        os.chown(output, NOBODY, 1)
        self.run_cli("cut", self.log, "-o", output)
        self.assertEqual((output.stat().st_uid, output.stat().st_gid), (NOBODY, 1))
        self.assertEqual(mode_of(output), 0o640)
        self.cut_as_plain_user(output, status=0)
        self.assertEqual((output.stat().st_gid, mode_of(output)), (NOBODY, 0o600))

    def test_access_control_list_is_kept_and_not_inherited(self):
        # Tag, permissions and id, for the owner, one more user, the group, the mask and the rest.
        entries = (1, 6, -1), (2, 4, NOBODY), (4, 0, -1), (16, 4, -1), (32, 0, -1)
        acl = struct.pack("<i", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
        listed, plain = self.write("listed", b""), self.write("plain", b"")
        try:
            os.setxattr(listed, ACL, acl)
        except (AttributeError, OSError):
            self.skipTest("the file system has no access control lists")
        self.run_cli("cut", self.log, "-o", listed)
        self.assertEqual(os.getxattr(listed, ACL), acl)
        os.setxattr(self.folder, "system.posix_acl_default", acl)
        self.run_cli("cut", self.log, "-o", plain)
        self.assertNotIn(ACL, os.listxattr(plain))

    def test_write_protection_holds_for_root_too(self):
        for name, call in WRITERS.items():
            with self.subTest(name):
                output = self.write(name, b"earlier")
                output.chmod(0o444)
                done = self.run_cli(*call, self.log, status=1)
                self.assertIn(f"{name}: The file is write-protected", done.stderr)
                self.assertEqual(output.read_bytes(), b"earlier")

    def test_file_that_only_others_may_write_is_protected(self):
        output = self.write("out", b"earlier")
        output.chmod(0o464)
        self.assertIn("write-protected", self.cut_as_plain_user(output, status=1).stderr)
        self.assertEqual(output.read_bytes(), b"earlier")

    def test_writes_through_links(self):
        (self.folder / "a/b").mkdir(parents=True)
        (self.folder / "short").symlink_to("a/b")
        (self.folder / "a/b/link").symlink_to("../target")
        target = self.folder / "a/target"
        for name, call in WRITERS.items():
            with self.subTest(name):
                (self.folder / name).symlink_to("short/link")
                self.run_cli(*call, self.log)
                content = target.read_bytes()
                target.write_bytes(b"earlier")
                target.chmod(0o600)
                self.run_cli(*call, self.log)
                self.assertEqual((target.read_bytes(), mode_of(target)), (content, 0o600))
                self.assertTrue((self.folder / name).is_symlink())
                target.unlink()

    def test_loop_of_links_is_refused(self):
        (self.folder / "loop").symlink_to("loop")
        self.assertIn("links", self.run_cli("cut", self.log, "-o", "loop", status=1).stderr)
        self.assertTrue((self.folder / "loop").is_symlink())

    def is_writing(self, process):
        with suppress(FileNotFoundError):
            paths = [link.readlink() for link in Path(f"/proc/{process.pid}/fd").iterdir()]
            return any(path.parent == self.folder.resolve() for path in paths)
        return False

    def has_unnamed_files(self):
        with suppress(OSError):
            os.close(os.open(self.folder, os.O_TMPFILE | os.O_WRONLY))
            return True
        return False

    def test_signal_leaves_no_partial_file(self):
        output = self.write("out.jsonl.xz", b"earlier")
        numbers = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]

        def reset_signals():
            """A shell makes its background jobs ignore Ctrl-C."""
            for number in numbers:
                signal.signal(number, signal.SIG_DFL)

        for number in numbers + [signal.SIGKILL] * self.has_unnamed_files():
            call = [CLI, "convert", SERVER, "-o", output]
            with self.subTest(number), subprocess.Popen(call, preexec_fn=reset_signals) as run:
                # The command advances in short steps, so it is stopped while it is looked at.
                while True:
                    run.send_signal(signal.SIGSTOP)
                    self.assertTrue(os.WIFSTOPPED(os.waitpid(run.pid, os.WUNTRACED)[1]))
                    if self.is_writing(run):
                        break
                    run.send_signal(signal.SIGCONT)
                    with suppress(subprocess.TimeoutExpired):
                        run.wait(0.001)
                run.send_signal(number)
                run.send_signal(signal.SIGCONT)
                self.assertEqual(run.wait(), -number)
                self.assertEqual(self.list_names(), [output.name, "run"])
                self.assertEqual(output.read_bytes(), b"earlier")

    def test_name_chooses_the_compression(self):
        unpackers = {".gz": gzip.decompress, ".XZ": lzma.decompress, ".bz2": bz2.decompress}
        calls = {"a": ["cut", "-o"], "b": ["merge"], "c.csv": ["convert", "-o"]}
        for name, call in calls.items():
            logs = [SERVER, SMALL] if call == ["merge"] else [SERVER]
            self.run_cli(*call, name, *logs)
            for suffix, unpack in unpackers.items():
                with self.subTest(name + suffix):
                    self.run_cli(*call, name + suffix, *logs)
                    packed = (self.folder / (name + suffix)).read_bytes()
                    self.assertEqual(unpack(packed), (self.folder / name).read_bytes())

        # Python has no zstd before 3.14.
        self.run_cli("cut", "-o", "a.zst", SERVER)
        self.assertEqual((self.folder / "a.zst").read_bytes()[:4], b"\x28\xb5\x2f\xfd")
        self.assertEqual(self.run_cli("show", "a.zst").stdout, self.run_cli("show", "a").stdout)

    def test_full_disk_while_compressing(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))

        for name in "a.gz", "a.xz", "a.zst", "a.bz2":
            done = self.run_cli("cut", SERVER, "-o", name, status=1, preexec_fn=fill_disk)
            self.assertIn(f"{name}: File too large", done.stderr)
        self.assertEqual(self.list_names(), ["run"])

    def test_extensions_work_in_upper_case(self):
        profile = FIXTURES / "profile/ghc9.0-leak-time.eventlog.xz"
        for command, suffixes in {
            "convert": [".json", ".speedscope.json", ".jsonl", ".csv"],
            "export": [".png", ".svg"],
        }.items():
            for suffix in suffixes:
                with self.subTest(suffix):
                    names = "a" + suffix, "B" + suffix.upper()
                    for name in names:
                        self.run_cli(command, profile, "--to=20ms", "-o", name)
                    self.assertEqual(*[(self.folder / name).read_bytes() for name in names])

    def test_merge_spares_a_log_that_it_did_not_write(self):
        self.run_cli("merge", "merged", SMALL, SERVER)
        self.run_cli("cut", "merged", "-o", "slice")
        for name, content in {
            "recording": SERVER.read_bytes(),
            "compressed": lzma.compress(SMALL.read_bytes()),
            "compressed and cut short": gzip.compress(SERVER.read_bytes())[:30],
            "cut short in its header": SERVER.read_bytes()[:100],
            "heap profile": b'JOB "a"\nDATE "b"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n',
            "slice of a merged log": (self.folder / "slice").read_bytes(),
        }.items():
            with self.subTest(name):
                first = self.write("first", content)
                done = self.run_cli("merge", first, SMALL, SERVER, status=1)
                self.assertIn("--force", done.stderr)
                self.assertEqual(first.read_bytes(), content)
                self.run_cli("merge", "--force", first, SMALL, SERVER)
                self.assertEqual(first.read_bytes(), (self.folder / "merged").read_bytes())

    def test_merge_replaces_its_own_log_and_what_is_no_log(self):
        self.write("empty", b"")
        self.write("text", b"earlier")
        for name in "new", "new.gz", "empty", "text":
            for logs in (SMALL, SMALL), (SMALL, SMALL, SMALL):
                self.run_cli("merge", name, *logs)
                events = self.ask("summary", name)["events"]
                self.assertEqual(events, len(logs) * self.ask("summary", SMALL)["events"])

    def test_empty_name_of_a_script_means_the_default(self):
        def analyze(*options):
            printed = self.run_cli("analyze", *options, self.log).stdout
            return printed, {name: (self.folder / name).read_bytes() for name in self.list_names()}

        self.assertEqual(analyze("--script-totals", "", "--script-timed="), analyze())
