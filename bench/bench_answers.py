"""How soon the real window answers while it works. Its main loop replies to D-Bus as to input."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from measure import BUILD, PAUSE, ROOT, WINDOW, Bench, MemoryWatch, benchmark

sys.path.insert(0, str(ROOT / "tests/window"))

from harness import Application, Desktop, Window  # noqa: E402

TABS = "findings durations heap threads intervals slowest path scaling process summary".split()
PING_SECONDS = 0.005
REST_SECONDS = 0.3


class Watch:
    """Keeps asking a window for its status, and notes the slowest answer."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.process = Path(f"/proc/{window.application.process.pid}")
        self.slowest = 0.0

    def ask(self) -> str:
        start = time.perf_counter()
        status = str(self.window.state("status"))
        self.slowest = max(self.slowest, time.perf_counter() - start)
        return status

    def ask_until(self, is_done: Callable[[str], bool]) -> None:
        while not is_done(self.ask()):
            time.sleep(PING_SECONDS)

    def is_working(self) -> bool:
        """Whether any of its threads runs, or waits for a core or the disk."""
        for thread in (self.process / "task").iterdir():
            with suppress(FileNotFoundError, ProcessLookupError):
                if (thread / "stat").read_text().rpartition(")")[2].split()[0] in "RD":
                    return True
        return False

    def ask_until_rest(self) -> float:
        """Returns the moment at which the work ended."""
        since = time.perf_counter()
        while time.perf_counter() - since < REST_SECONDS:
            self.ask()
            time.sleep(PING_SECONDS)
            if self.is_working():
                since = time.perf_counter()
        return since

    def do(self, action: str, signature: str = "", value: object = None) -> float:
        """The slowest answer from an action until all that it started is done."""
        start = time.perf_counter()
        self.window.activate(action, signature, value)
        self.slowest = time.perf_counter() - start
        self.ask_until_rest()
        return self.slowest


@contextmanager
def watch_empty_window() -> Iterator[Watch]:
    with Desktop() as desktop:
        desktop.use_build(BUILD)
        desktop.env |= {"G_DEBUG": "", "G_SLICE": ""}
        application = Application(desktop, WINDOW)
        desktop.callback(application.quit)
        watch = Watch(application.window())
        watch.ask_until_rest()
        yield watch


def use_everything(watch: Watch, log: Path) -> dict[str, float]:
    """The slowest answer in each kind of work."""
    loading = watch.do("open-file", "s", str(log))
    if watch.ask() != "ready":
        sys.exit(f"the window did not open {log}")
    analysing = [watch.do("details-page", "s", tab) for tab in TABS]
    analysing.append(watch.do("sidebar-page", "s", "bookmarks"))
    analysing.append(watch.do("sidebar-page", "s", "events"))
    searching = watch.do("search", "s", "stopping")
    return {"loading": loading, "analysing": max(analysing), "searching": searching}


@benchmark
def answers(bench: Bench) -> None:
    log = bench.recorded("server-1G")
    with watch_empty_window() as watch:
        for work, seconds in use_everything(watch, log).items():
            bench.add_time(f"The window's slowest answer, {work} server-1G", seconds, PAUSE, 1)


@benchmark
def window_memory(bench: Bench) -> None:
    for log, at_most in (bench.recorded("server-1G"), 0.25), (bench.generated("busy-10G"), 0.1):
        with watch_empty_window() as watch:
            memory = MemoryWatch(watch.window.application.process.pid)
            use_everything(watch, log)
        what = f"the window on {log.stem}, with every tab visited"
        bench.add_memory(what, memory.peak, log, at_most)


@benchmark
def answers_on_shapes(bench: Bench) -> None:
    for name in "caps-256", "threads-million", "markers-million", "week-whole":
        log = bench.generated(name)
        with watch_empty_window() as watch:
            seconds = max(use_everything(watch, log).values())
        bench.add_time(f"The window's slowest answer in all that, on {name}", seconds, PAUSE, 1)


@benchmark
def cancel(bench: Bench) -> None:
    log = bench.generated("busy-10G")
    with watch_empty_window() as watch:
        watch.window.activate("open-file", "s", str(log))
        halfway = time.perf_counter() + 1
        watch.ask_until(lambda _: time.perf_counter() > halfway)
        if watch.ask() != "loading":
            sys.exit("there was no load to cancel")
        start = time.perf_counter()
        watch.window.activate("cancel-load")
        watch.ask_until(lambda status: status == "empty")
        answered = time.perf_counter() - start
        stopped = watch.ask_until_rest() - start
    bench.add_time("Cancelling the load of busy-10G, until the window says so", answered, PAUSE, 1)
    bench.add_time("The same, until its work has stopped", max(stopped, answered), PAUSE, 2)
