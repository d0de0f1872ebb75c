"""Pipes, standard input, sockets and growing files as the input of a command."""

import gzip
import lzma
import os
import resource
import signal
import socket
import subprocess
import threading

from harness import CLI, FIXTURES, CliTest

LOG = FIXTURES / "ghc9.0-server.eventlog"
PROFILE = FIXTURES / "heap/ghc9.0-leak-hT.hp.xz"
BYTES = LOG.read_bytes()


def limit_file_size():
    """A write past the limit then fails, as on a full disk."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))


class LiveTest(CliTest):
    def in_background(self, work):
        thread = threading.Thread(target=work, daemon=True)
        thread.start()
        return thread

    def serve(self, family, address, content=BYTES):
        """Sends to one client, in pieces that split events, and returns the address."""
        server = socket.create_server(address, family=family)
        self.addCleanup(server.close)

        def send():
            with server.accept()[0] as client:
                for start in range(0, len(content), 4099):
                    client.sendall(content[start:][:4099])

        self.in_background(send)
        return server.getsockname()

    def make_pipe(self):
        """Opens it for reading too, as GHC does, so that the writer hangs if nobody reads."""
        path = self.folder / "pipe"
        os.mkfifo(path)

        def send():
            with open(os.open(path, os.O_RDWR), "wb") as pipe:
                pipe.write(BYTES)

        return path, self.in_background(send)

    def start_following(self, source):
        child = subprocess.Popen(
            [CLI, "show", "--follow", source],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env={**os.environ, "LC_ALL": "C.UTF-8"},
        )
        self.addCleanup(child.__exit__, None, None, None)
        self.addCleanup(child.kill)
        return child

    def read_through(self, child, text):
        lines = []
        for line in child.stdout:
            lines.append(line)
            if text in line:
                return lines
        self.fail(f"The output ended without {text}")

    def test_every_source_gives_the_same_summary(self):
        expected = self.ask("summary", LOG)
        self.serve(socket.AF_UNIX, str(self.folder / "a b%.sock"))
        _, port = self.serve(socket.AF_INET, ("127.0.0.1", 0))
        for source in "unix:a b%.sock", f"tcp:127.0.0.1:{port}", self.make_pipe()[0]:
            with self.subTest(source):
                self.assertEqual(self.ask("summary", source), expected)

    def test_standard_input_may_be_compressed_or_a_heap_profile(self):
        profile = self.write("hp", lzma.decompress(PROFILE.read_bytes()))
        packed = self.write("packed", gzip.compress(BYTES, 1))
        for command, path in ("summary", LOG), ("summary", packed), ("heap", profile):
            with self.subTest(path.name):
                with subprocess.Popen(["cat", path], stdout=subprocess.PIPE) as cat:
                    piped = self.run_cli(command, "-", "--json", stdin=cat.stdout)
                self.assertEqual(piped.stdout, self.run_cli(command, path, "--json").stdout)

    def test_a_stream_that_stops_in_mid_event_is_truncated(self):
        self.serve(socket.AF_UNIX, str(self.folder / "s"), BYTES[:100_003])
        done = self.run_cli("show", "--follow", "unix:s")
        self.assertIn("truncated at byte 100003", done.stderr)
        expected = self.run_cli("show", self.write("cut", BYTES[:100_003])).stdout
        self.assertEqual(sorted(done.stdout.split("\n")), sorted(expected.split("\n")))

    def test_follow_prints_each_event_once_and_before_the_end(self):
        path = self.write("log", BYTES[:-100])
        child = self.start_following(path)
        lines = self.read_through(child, "running thread")
        with path.open("ab") as file:
            file.write(BYTES[-100:])
        lines += child.stdout

        self.assertEqual((child.wait(), child.stderr.read()), (0, ""))
        expected = self.run_cli("show", LOG).stdout.splitlines(keepends=True)
        self.assertEqual(sorted(lines), sorted(expected))

    def test_follow_tells_of_a_rerun_and_a_restart(self):
        restarted = FIXTURES / "ghc9.10-restarted.eventlog"
        path = self.write("log", BYTES[:10_000])
        child = self.start_following(path)
        self.read_through(child, "Events:")
        os.replace(self.write("next", restarted.read_bytes()), path)

        self.assertEqual(child.stdout.read(), self.run_cli("show", restarted).stdout)
        self.assertRegex(child.stderr.read(), "run again.\n.*restarted its log")

    def test_a_full_disk_is_reported_and_the_writer_goes_on(self):
        path, writer = self.make_pipe()
        folder = {"TMPDIR": str(self.folder)}
        done = self.run_cli("summary", path, status=1, env=folder, preexec_fn=limit_file_size)
        self.assertIn(f"temporary folder {self.folder}: File too large", done.stderr)
        writer.join(30)
        self.assertFalse(writer.is_alive())
        self.assertEqual(os.listdir(self.folder), ["pipe"])

    def test_the_writer_goes_on_when_the_reader_is_killed(self):
        path = self.folder / "pipe"
        os.mkfifo(path)
        child = self.start_following(path)
        pipe = open(os.open(path, os.O_RDWR), "wb")

        def finish():
            with pipe:
                pipe.write(BYTES * 10)

        pipe.write(BYTES[:-100])
        pipe.flush()
        self.read_through(child, "running thread")
        child.kill()
        child.wait()
        writer = self.in_background(finish)
        writer.join(30)
        self.assertFalse(writer.is_alive())

    def test_nothing_is_left_to_take_the_next_run_of_a_pipe(self):
        path, writer = self.make_pipe()
        expected = self.ask("summary", path)
        writer.join()
        self.in_background(lambda: path.write_bytes(BYTES))
        self.assertEqual(self.ask("summary", path), expected)

    def test_an_unusable_temporary_folder_is_named(self):
        with LOG.open("rb") as log:
            done = self.run_cli("summary", "-", status=1, stdin=log, env={"TMPDIR": "absent"})
        self.assertIn("temporary folder absent: No such file", done.stderr)

    def test_reports_of_a_nameless_stream_have_a_usable_name(self):
        with LOG.open("rb") as log:
            self.run_cli("analyze", "--totals", "-", stdin=log)
        self.assertEqual(os.listdir(self.folder), ["stream.totals.txt"])

    def test_endless_rubbish_is_refused(self):
        with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as yes:
            done = self.run_cli("summary", "-", status=1, stdin=yes.stdout)
        self.assertIn("not a GHC eventlog", done.stderr)

    def test_bad_addresses(self):
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            causes = {
                f"tcp:127.0.0.1:{deaf.getsockname()[1]}": "refused",
                "tcp:127.0.0.1": "tcp:HOST:PORT",
                "unix:absent": "No such file",
                "unix:" + "x" * 200: "too long",
            }
            for source, cause in causes.items():
                self.assertIn(cause, self.run_cli("summary", source, status=1).stderr)
