"""A window that follows a file, a pipe or a socket, against what the command line reads."""

import json
import os
import socket
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import TIMEOUT_SECONDS, Application, Desktop, Window, wait_until
from screen_reader import ScreenReader

PROGRAM = Path(os.environ["HECTOGRAPH"])
FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
OTHER_RUN = FIXTURES / "ghc9.0-server.eventlog"
MS = 1_000_000
BLOCK_MARKER, USER_MESSAGE = 18, 19
END = b"\xff\xff"


def declare(tag: int, size: int) -> bytes:
    return b"etb\0" + struct.pack(">HhII", tag, size, 0, 0) + b"ete\0"


HEADER = b"hdrbhetb" + declare(BLOCK_MARKER, 14) + declare(USER_MESSAGE, -1) + b"hetehdredatb"


def block(cap: int, first_ms: int, last_ms: int) -> bytes:
    """A message in each millisecond, both ends included."""
    events = b""
    for time in range(first_ms, last_ms + 1):
        text = f"{'late' if cap else 'tick'} {time}".encode()
        events += struct.pack(">HQH", USER_MESSAGE, time * MS, len(text)) + text
    marker = struct.pack(">HQIQH", BLOCK_MARKER, first_ms * MS, 24 + len(events), last_ms * MS, cap)
    return marker + events


def run_cli(*arguments: object) -> str:
    command = [os.environ["HECTOGRAPH_CLI"], *map(str, arguments)]
    return subprocess.check_output(command, text=True)


def wait_for_range(window: Window, first_ms: int, last_ms: int) -> None:
    window.wait_for("visible-range", (first_ms * MS, last_ms * MS))


class LiveTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop())

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.log = self.folder / "run.eventlog"
        self.xdotool = self.desktop.xdotool

    def start(self, *arguments: object) -> Window:
        self.application = Application(self.desktop, PROGRAM, *arguments)
        self.addCleanup(self.application.quit)
        return self.application.window()

    def append(self, data: bytes) -> None:
        with self.log.open("ab") as file:
            file.write(data)

    def follow_file(self) -> Window:
        self.append(HEADER + block(0, 1, 100))
        window = self.start("--follow", self.log)
        wait_for_range(window, 1, 100)
        return window

    def wait_for_copy(self, expected: list[str]) -> None:
        def copy() -> list[str]:
            self.xdotool("key", "ctrl+c")
            return [line.split(": ")[-1] for line in self.desktop.read_clipboard().splitlines()]

        wait_until(copy, lambda lines: lines == expected, f"the clipboard to hold {expected}")

    def test_view_keeps_to_the_end_until_it_is_moved(self) -> None:
        window = self.follow_file()
        window.focus(self.log.name)
        self.assertEqual((window.state("follow-state"), window.state("problem")), ("live", ""))
        self.assertFalse(window.is_enabled("save-stream"))
        window.activate("search", "s", "tick")
        self.append(block(0, 101, 201))
        wait_for_range(window, 1, 201)

        window.activate("zoom-in")
        self.append(block(0, 202, 300))
        wait_for_range(window, 200, 300)

        window.activate("pan-back")
        self.append(block(0, 301, 400))
        window.wait_for("match-count", 400)
        wait_for_range(window, 190, 290)

        self.xdotool("key", "End")
        wait_for_range(window, 300, 400)
        self.append(block(0, 401, 500) + END)
        wait_for_range(window, 400, 500)
        window.wait_for("follow-state", "ended")

        window.activate("cursor", "x", 450 * MS)
        self.log.write_bytes(OTHER_RUN.read_bytes())
        summary = json.loads(run_cli("summary", "--json", OTHER_RUN))
        window.wait_for("visible-range", (summary["first_ns"], summary["last_ns"]))
        window.wait_for("match-count", 0)
        self.assertEqual((window.state("cursor"), window.state("problem")), (-1, ""))

    def test_growth_keeps_selected_rows_and_a_drag(self) -> None:
        window = self.follow_file()
        window.focus(self.log.name)
        window.activate("search", "s", "late")
        window.settle()
        window.point(-150, 400)
        self.xdotool("click", 1, "key", "End", "Up", "shift+Up", "shift+Up")
        self.wait_for_copy(["tick 97", "tick 98", "tick 99"])

        # These go in above the selection.
        self.append(block(1, 1, 50))
        window.wait_for("match-count", 50)
        window.settle()
        self.xdotool("key", "shift+Up")
        self.wait_for_copy(["tick 96", "tick 97", "tick 98", "tick 99"])

        window.point(300, 200)
        self.xdotool("mousedown", 1)
        window.point(400, 200)
        start, _ = window.wait_for("selection", lambda selection: selection[1] > 0)
        self.append(block(0, 101, 200))
        wait_for_range(window, 1, 200)
        window.point(900, 200)
        window.wait_for("selection", lambda now: now[0] == start and now[1] > 100 * MS)
        self.xdotool("mouseup", 1)

    def test_growth_keeps_folds_the_order_and_the_focus(self) -> None:
        self.desktop = self.enterContext(Desktop())
        reader = ScreenReader(self.desktop)
        whole = OTHER_RUN.read_bytes()
        middle = len(whole) // 2
        self.append(whole[:middle])
        window = self.start("--follow", self.log)
        wait_until(lambda: window.is_enabled("next-thread"))
        window.focus(self.log.name)
        window.screenshot(self.folder / "settled.png")
        window.point(40, 90)
        self.desktop.xdotool("click", 1, "key", "Escape", "0", "ctrl+Down", "space")
        timeline = wait_until(reader.focus, lambda node: node and node.name == "Timeline")
        wait_until(lambda: timeline.description.startswith("Capabilities, folded"))
        window.activate("details-page", "s", "threads")
        window.activate("threads-sort", "s", "runs")
        window.activate("threads-row", "x", 0)
        chosen = window.wait_for("chosen-thread", bool)

        self.append(whole[middle:])
        window.wait_for("follow-state", "ended")
        threads = json.loads(run_cli("threads", "--sort=runs", "--json", OTHER_RUN))["threads"]
        window.wait_for("threads-row", [str(row["id"]) for row in threads].index(chosen))
        table = run_cli("threads", "--sort=runs", "--limit=0", OTHER_RUN)
        read = self.desktop.read_clipboard
        wait_until(lambda: window.activate("copy-details") or read(), table.__eq__, table)
        self.assertRegex(timeline.description, "^Capabilities, folded")
        self.desktop.xdotool("key", "space")
        wait_until(lambda: timeline.description.startswith("Capabilities, unfolded"))

    def test_list_keeps_to_its_end(self) -> None:
        window = self.follow_file()
        window.focus(self.log.name)
        window.settle()
        window.activate("search", "s", "tick")  # its bar makes the list shorter
        window.settle()
        self.append(block(0, 101, 1000))
        window.wait_for("match-count", 1000)
        window.settle()
        window.point(-150, 400)
        self.xdotool("click", 1)
        self.assertGreater(window.wait_for("cursor", lambda time: time > 0), 950 * MS)

    def test_toggle_follows_a_file_that_is_open(self) -> None:
        self.append(HEADER + block(0, 1, 100))
        window = self.start(self.log)
        truncated = window.wait_for("problem", bool)
        self.assertEqual((window.state("follow"), window.state("follow-state")), (False, "off"))
        window.activate("selection", "(tt)", (10 * MS, 20 * MS))

        window.activate("follow")
        self.append(block(0, 101, 200))
        wait_for_range(window, 1, 200)
        self.assertEqual(window.state("problem"), "")
        self.assertEqual(window.state("selection"), (10 * MS, 20 * MS))

        window.activate("follow")
        window.wait_for("problem", lambda problem: problem[:12] == truncated[:12])
        self.assertEqual(window.state("follow-state"), "off")

    def test_pipe_is_drained_while_paused_and_can_be_saved(self) -> None:
        os.mkfifo(self.log)
        window = self.start(self.log)
        window.wait_for("follow-state", "waiting")
        parts = [HEADER + block(0, 1, 100), block(0, 101, 20_000), END]

        with self.log.open("wb") as pipe:
            pipe.write(parts[0])
            pipe.flush()
            wait_for_range(window, 1, 100)
            self.assertFalse(window.is_enabled("reload"))

            window.activate("follow")
            window.wait_for("follow-state", "paused")
            pipe.write(parts[1] + parts[2])  # far more than a pipe holds

        self.assertEqual(window.state("visible-range"), (MS, 100 * MS))
        window.activate("follow")
        window.wait_for("follow-state", "ended")
        wait_for_range(window, 1, 20_000)

        saved = self.folder / "saved.eventlog"
        window.activate("save-stream-to", "s", str(saved))
        wait_until(saved.exists)
        self.assertEqual(saved.read_bytes(), b"".join(parts))

        self.log.write_bytes(HEADER + block(0, 5, 9) + END)
        wait_for_range(window, 5, 9)

    def open_connect_dialog(self, window: Window) -> str:
        window.activate("connect")
        dialog = self.desktop.find_window("Connect to a Program")
        self.xdotool("windowfocus", "--sync", dialog)
        self.desktop.settle()
        return dialog

    def test_dialog_takes_only_a_socket_and_closes_on_escape(self) -> None:
        window = self.start()
        dialog = self.open_connect_dialog(window)

        def is_open() -> bool:
            return dialog in self.xdotool("search", "--onlyvisible", "--name", ".").split()

        self.xdotool("type", "no address\n")
        self.desktop.settle()
        self.assertTrue(is_open())
        self.xdotool("key", "Escape")
        wait_until(lambda: not is_open())

    def test_a_file_whose_writer_is_gone_has_ended(self) -> None:
        with self.log.open("wb", buffering=0) as writer:
            writer.write(HEADER + block(0, 1, 100))
            os.utime(self.log, (0, 0))
            window = self.start("--follow", self.log)
            wait_for_range(window, 1, 100)
            self.assertEqual(window.state("follow-state"), "live")
        window.wait_for("follow-state", "ended")
        self.assertNotEqual(window.state("problem"), "")

    def test_socket_from_the_dialog(self) -> None:
        server = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        server.settimeout(TIMEOUT_SECONDS)
        window = self.start()
        self.open_connect_dialog(window)
        self.xdotool("type", f"tcp:127.0.0.1:{server.getsockname()[1]}")
        self.xdotool("key", "Return")

        with server.accept()[0] as client:
            client.sendall(HEADER + block(0, 1, 100))
            wait_for_range(window, 1, 100)
            client.sendall(END + HEADER + block(0, 200, 300))
            wait_for_range(window, 1, 300)
            self.assertEqual(window.state("follow-state"), "live")
            window.activate("take-census")
            self.assertEqual(client.recv(64), b"\xf0\x9e\x97\x8c\0\x0feventlog-socket\x05")

        window.wait_for("follow-state", "ended")
        self.assertNotEqual(window.state("problem"), "")

        # It connects again by itself.
        with server.accept()[0] as client:
            client.sendall(HEADER + block(0, 400, 500) + END)
        wait_for_range(window, 400, 500)
        window.wait_for("problem", "")

        window.wait_for("follow-state", "ended")
        with server.accept()[0] as client:
            client.sendall(b"This is not an eventlog. " * 10)
        window.wait_for("problem", bool)
        wait_for_range(window, 400, 500)

    def test_broken_connection_keeps_what_has_come(self) -> None:
        server = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        server.settimeout(TIMEOUT_SECONDS)
        window = self.start(f"tcp:127.0.0.1:{server.getsockname()[1]}")
        with server.accept()[0] as client:
            client.sendall(HEADER + block(0, 1, 100))
            wait_for_range(window, 1, 100)
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))

        window.wait_for("follow-state", "failed")
        self.assertIn("can no longer be followed", window.state("problem"))
        self.assertEqual(window.state("status"), "ready")
        self.assertTrue(window.is_enabled("save-stream") and window.is_enabled("reload"))

    def test_second_instance_keeps_its_folder_and_its_standard_input(self) -> None:
        self.start()
        server = self.enterContext(socket.socket(socket.AF_UNIX))
        server.bind(str(self.folder / "a b.socket"))
        server.listen()
        server.settimeout(TIMEOUT_SECONDS)
        self.append(HEADER + block(0, 1, 100))
        command = [PROGRAM, "--follow", "unix:a b.socket", self.log.name]
        subprocess.run(command, cwd=self.folder, env=self.desktop.env, check=True)

        with server.accept()[0] as client:
            client.sendall(HEADER + block(0, 7, 70))
            wait_for_range(self.application.window(1), 7, 70)
        self.application.window(2).wait_for("follow-state", "live")

        with subprocess.Popen([PROGRAM, "-"], env=self.desktop.env, stdin=subprocess.PIPE) as own:
            self.addCleanup(own.kill)
            assert own.stdin is not None
            own.stdin.write(HEADER + block(0, 1, 20_000))  # it blocks unless that one reads
            own.stdin.flush()
            self.xdotool("windowfocus", "--sync", self.desktop.find_window("Standard Input"))
            self.assertEqual(self.application.window_numbers(), [1, 2])
            self.xdotool("key", "ctrl+q")
            self.assertEqual(own.wait(TIMEOUT_SECONDS), 0)


if __name__ == "__main__":
    unittest.main()
