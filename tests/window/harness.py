"""Runs the real program on a display and a session bus of its own, and drives it.

Nothing here sleeps for a fixed time: every step waits for the condition that it needs.
"""

from __future__ import annotations

import mmap
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, TypeVar
from xml.etree import ElementTree

from gi.repository import Gio, GLib

APPLICATION_ID = "org.hectograph.Hectograph"
APPLICATION_PATH = "/org/hectograph/Hectograph"
HERE = Path(__file__).resolve().parent
TIMEOUT_SECONDS = 30
POLL_SECONDS = 0.02
# Longer than the programs wait, idle, before they draw something.
STILL_SECONDS = 0.2

# With no service folders, the bus starts no portal or other daemon of the host's desktop.
BUS_CONFIG = """<busconfig>
  <type>session</type>
  <listen>unix:dir={folder}</listen>
  <policy context="default">
    <allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
  </policy>
</busconfig>"""

# GNOME's font and buttons, and nothing that moves by itself unless a test asks for it.
GTK_SETTINGS = """[Settings]
gtk-font-name=Cantarell 11
gtk-decoration-layout=:close
gtk-enable-animations={animations}
gtk-cursor-blink=false
"""

INHERITED = (
    "PATH", "XDG_DATA_DIRS", "GDK_DISABLE", "GSK_DEBUG",
    "GSETTINGS_SCHEMA_DIR", "HECTOGRAPH_LOCALEDIR",
    "ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS", "G_TEST_SRCDIR",
)  # fmt: skip

T = TypeVar("T")


def wait_until(probe: Callable[[], T], accept: Callable[[T], object] = bool, what: str = "") -> T:
    """Returns the first result of `probe` that `accept` takes."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not accept(value := probe()):
        if time.monotonic() > deadline:
            raise AssertionError(f"timed out waiting for {what or probe}; last saw {value!r}")
        time.sleep(POLL_SECONDS)
    return value


def stop(process: subprocess.Popen[Any]) -> None:
    process.terminate()
    process.wait()


def is_busy(process: subprocess.Popen[Any]) -> bool:
    """Whether a thread runs, or waits for a core or the disk, as it may for long under load."""
    with suppress(FileNotFoundError, ProcessLookupError):
        threads = Path(f"/proc/{process.pid}/task").iterdir()
        return process.poll() is None and any(
            (thread / "stat").read_text().rpartition(") ")[2][0] in "RD" for thread in threads
        )
    return process.poll() is None


class Desktop(ExitStack):
    """An X server, a session bus and a home folder, which all end with `close`."""

    def __init__(self, width: int = 1600, height: int = 1000, animations: bool = False) -> None:
        super().__init__()
        self.processes: list[subprocess.Popen[Any]] = []
        self.home = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="hectograph-")))
        self.env = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
            "HOME": str(self.home),
            "XDG_RUNTIME_DIR": str(self.home),
            "LANG": "C.UTF-8",
            "G_DEBUG": "fatal-warnings",
            "G_SLICE": "always-malloc",
            "GDK_BACKEND": "x11",
            "GIO_USE_VFS": "local",
            "GSETTINGS_BACKEND": "memory",
            "GSK_RENDERER": "cairo",
            "GTK_A11Y": "none",
        }
        # Recent versions of GTK take GDK_DISABLE instead, and complain of this.
        if "GDK_DISABLE" not in self.env:
            self.env["GDK_DEBUG"] = "gl-disable"
        self.env["DISPLAY"] = ":" + self._serve(
            "Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24", "-noreset",
            "-nolisten", "tcp", "-fbdir", str(self.home),
        )  # fmt: skip
        with open(self.home / "Xvfb_screen0", "rb") as file:
            self._screen = self.enter_context(mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ))
        settings = self.home / ".config/gtk-4.0/settings.ini"
        settings.parent.mkdir(parents=True)
        settings.write_text(GTK_SETTINGS.format(animations=str(animations).lower()))
        self.env["DBUS_SESSION_BUS_ADDRESS"], self.bus = self.start_bus()

    def use_build(self, build: Path) -> None:
        """Lets the programs of a build find their settings schema, as `meson devenv` does."""
        self.env["GSETTINGS_SCHEMA_DIR"] = str(build.resolve() / "data")

    def start_bus(self) -> tuple[str, Gio.DBusConnection]:
        """The address of a new bus, and a connection to it."""
        config = self.home / "bus.conf"
        config.write_text(BUS_CONFIG.format(folder=self.home))
        address = self._serve("dbus-daemon", f"--config-file={config}", "--print-address")
        flags = Gio.DBusConnectionFlags
        return address, Gio.DBusConnection.new_for_address_sync(
            address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION
        )

    def _serve(self, *command: str) -> str:
        """Starts a server, and returns the line by which it says that it is ready."""
        server = self.enter_context(subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE))
        self.callback(stop, server)
        self.processes.append(server)
        assert server.stdout is not None
        return server.stdout.readline().decode().strip()

    def run(self, *command: object) -> str:
        words = [str(word) for word in command]
        return subprocess.check_output(words, env=self.env, text=True, timeout=TIMEOUT_SECONDS)

    def run_in_english(self, *command: object) -> str:
        """Runs a command in a locale that separates thousands, as the window does in any."""
        locale = self.home / "english"
        if not locale.exists():
            self.run("localedef", "--inputfile=en_US", "--charmap=ANSI_X3.4-1968", locale)
        return self.run("env", f"LOCPATH={self.home}", "LC_NUMERIC=english", *command)

    def xdotool(self, *arguments: object) -> str:
        return self.run("xdotool", *arguments)

    def read_clipboard(self, target: str = "UTF8_STRING") -> str:
        """Empty while nothing has been copied."""
        command = ["xclip", "-out", "-selection", "clipboard", "-target", target]
        done = subprocess.run(command, env=self.env, capture_output=True, timeout=TIMEOUT_SECONDS)
        return done.stdout.decode(errors="replace")

    def answer_file_dialog(self, title: str, path: Path) -> None:
        """Pastes the path, because the dialog's completion spoils one that is typed."""
        dialog = self.find_window(title)
        self.xdotool("windowfocus", "--sync", dialog)
        subprocess.run(
            ["xclip", "-selection", "clipboard"], input=bytes(path), env=self.env, check=True,
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
        )  # fmt: skip
        for keys in ["slash"], ["ctrl+a", "ctrl+v"]:
            self._wait_for_still_picture(dialog)
            self.xdotool("key", *keys)
        self._wait_for_still_picture(dialog)
        self.xdotool("key", "Return")

    def _wait_for_still_picture(self, x_id: str) -> None:
        """Slower than `settle`, but with a file dialog open the desktop may never come to rest."""
        path = self.home / "dialog.png"
        frames: list[str] = []

        def capture() -> list[str]:
            self.run("import", "-silent", "-window", x_id, "-strip", path)
            frames.append(self.run("identify", "-format", "%#", path))
            return frames[-3:]

        wait_until(capture, lambda last: len(last) == 3 and len(set(last)) == 1, "a still window")

    def settle(self) -> None:
        """Waits until the programs have no work left, and the screen has stopped changing."""
        last, still_since = b"", 0.0

        def measure_stillness() -> float:
            nonlocal last, still_since
            screen = b"" if any(map(is_busy, self.processes)) else self._screen[:]
            if not screen or screen != last:
                last, still_since = screen, time.monotonic()
            return time.monotonic() - still_since

        wait_until(measure_stillness, lambda seconds: seconds > STILL_SECONDS, "a still screen")

    def screenshot(self, x_id: str, path: Path) -> None:
        """Saves a window once it has stopped changing."""
        self.settle()
        self.run("import", "-silent", "-window", x_id, "-strip", path)

    def find_window(self, title: str) -> str:
        """The X id of the visible window that has this title."""
        pattern = "^" + title.replace(".", r"\.") + "$"

        # xdotool also fails if any window closes while it searches.
        def search() -> list[str]:
            with suppress(subprocess.CalledProcessError):
                return self.xdotool("search", "--sync", "--onlyvisible", "--name", pattern).split()
            return []

        return wait_until(search, what=f"the window {title}")[0]


class Application:
    """A running `hectograph`. It may print no warning, and must exit with 0."""

    def __init__(
        self, desktop: Desktop, program: Path, *arguments: object, cwd: Path | None = None
    ) -> None:
        self.desktop = desktop
        # An instance that runs a program is separate, and does not take the application's name.
        self.name = "" if "--" in arguments else APPLICATION_ID
        command = [str(word) for word in (program, *arguments)]
        self.process = subprocess.Popen(command, env=desktop.env, cwd=cwd)
        desktop.processes.append(self.process)
        try:
            wait_until(self._is_on_bus, what="the program to start")
        except AssertionError:
            stop(self.process)
            raise

    def _check_alive(self) -> None:
        if self.process.poll() is not None:
            raise AssertionError(f"the program ended with status {self.process.returncode}")

    def _is_on_bus(self) -> bool:
        self._check_alive()
        if self.name:
            return self._ask_bus("NameHasOwner", self.name)
        for name in self._ask_bus("ListNames"):
            with suppress(GLib.Error):
                if self._ask_bus("GetConnectionUnixProcessID", name) == self.process.pid:
                    self.name = name
        return False

    def _ask_bus(self, method: str, *names: str) -> Any:
        bus = "org.freedesktop.DBus"
        arguments = GLib.Variant("(s)", names) if names else None
        return self.call("/", f"{bus}.{method}", arguments, destination=bus)[0]

    def call(
        self, path: str, method: str, arguments: GLib.Variant | None = None,
        destination: str = "",
    ) -> Any:  # fmt: skip
        interface, _, name = method.rpartition(".")
        return self.desktop.bus.call_sync(
            destination or self.name, path, interface, name, arguments, None,
            Gio.DBusCallFlags.NO_AUTO_START, TIMEOUT_SECONDS * 1000, None,
        ).unpack()  # fmt: skip

    def window_numbers(self) -> list[int]:
        self._check_alive()
        (xml,) = self.call(
            f"{APPLICATION_PATH}/window", "org.freedesktop.DBus.Introspectable.Introspect"
        )
        return sorted(int(node.attrib["name"]) for node in ElementTree.XML(xml).findall("node"))

    def window(self, number: int = 1) -> Window:
        """Windows are numbered from 1, in the order in which they were opened."""
        wait_until(self.window_numbers, lambda numbers: number in numbers, f"window {number}")
        return Window(self, f"{APPLICATION_PATH}/window/{number}")

    def quit(self) -> None:
        try:
            if self.process.poll() is None:
                self.desktop.bus.call(
                    self.name, APPLICATION_PATH, "org.gtk.Actions", "Activate",
                    GLib.Variant("(sava{sv})", ("quit", [], {})), None,
                    Gio.DBusCallFlags.NO_AUTO_START, -1, None, None,
                )  # fmt: skip
            status = self.process.wait(TIMEOUT_SECONDS)
        finally:
            self.process.send_signal(signal.SIGKILL)
        if status != 0:
            raise AssertionError(f"the program ended with status {status}")


class Window:
    def __init__(self, application: Application, path: str) -> None:
        self.application = application
        self.desktop = application.desktop
        self.path = path
        self.x_id = ""

    def activate(self, action: str, signature: str = "", value: object = None) -> None:
        parameters = [GLib.Variant(signature, value)] if signature else []
        arguments = GLib.Variant("(sava{sv})", (action, parameters, {}))
        self.application.call(self.path, "org.gtk.Actions.Activate", arguments)

    def _describe(self, action: str) -> Any:
        name = GLib.Variant("(s)", (action,))
        return self.application.call(self.path, "org.gtk.Actions.Describe", name)[0]

    def is_enabled(self, action: str) -> bool:
        return self._describe(action)[0]

    def state(self, action: str) -> Any:
        return self._describe(action)[2][0]

    def wait_for(self, action: str, expected: Any) -> Any:
        """Waits until the action's state equals `expected`, or satisfies it if it is a function."""
        accept = expected if callable(expected) else lambda state: state == expected
        return wait_until(lambda: self.state(action), accept, f"{action} to be {expected!r}")

    def focus(self, title: str) -> None:
        """Finds the window on the screen, and sends the keyboard to it."""
        self.x_id = self.desktop.find_window(title)
        self.desktop.xdotool("windowfocus", "--sync", self.x_id)

    def point(self, x: int, y: int) -> None:
        """Negative coordinates count from the right and from the bottom."""
        if x < 0 or y < 0:
            size = self.desktop.xdotool("getwindowgeometry", self.x_id).split()[-1].split("x")
            x, y = x % int(size[0]), y % int(size[1])
        self.desktop.xdotool("mousemove", "--window", self.x_id, x, y)

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        self.point(*start)
        self.desktop.xdotool("mousedown", 1)
        self.point((start[0] + end[0]) // 2, (start[1] + end[1]) // 2)
        self.point(*end)
        self.desktop.xdotool("mouseup", 1)

    def drop(self, *files: Path, at: tuple[int, int] = (400, 300)) -> None:
        """Drags files here from another process."""
        command = [sys.executable, str(HERE / "drag_source.py"), *map(str, files)]
        with subprocess.Popen(command, env=self.desktop.env, stdout=subprocess.PIPE) as source:
            try:
                assert source.stdout is not None
                os.set_blocking(source.stdout.fileno(), False)
                source_id = self.desktop.find_window("Drag source")
                self.desktop.xdotool("windowmove", "--sync", source_id, 1420, 800)
                self.desktop.xdotool("mousemove", 1440, 820, "mousedown", 1)
                self._wiggle_until(source, b"began", lambda step: self._nudge(step * 20))
                self._wiggle_until(source, b"accepted", lambda dx: self.point(at[0] + dx, at[1]))
                self.desktop.xdotool("mouseup", 1)
                source.wait(TIMEOUT_SECONDS)
            finally:
                source.kill()

    def _nudge(self, distance: int) -> None:
        self.desktop.xdotool("mousemove", 1460 + distance, 840)

    @staticmethod
    def _wiggle_until(source: Any, word: bytes, move: Callable[[int], None]) -> None:
        """A drag only advances while the pointer moves."""
        step = 0

        def probe() -> bytes:
            nonlocal step
            move(step := 1 - step)
            return source.stdout.read() or b""

        wait_until(probe, lambda output: word in output, f"the drag source to say {word!r}")

    def settle(self) -> None:
        self.desktop.settle()

    def screenshot(self, path: Path) -> None:
        self.desktop.screenshot(self.x_id, path)
