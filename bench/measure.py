"""What the benchmarks share: logs, programs, timing and the table of results."""

import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
CLI = BUILD / "src/cli/hectograph-cli"
WINDOW = BUILD / "src/app/hectograph"

FRAME = ("a frame at 60 Hz", 1 / 60)
PAUSE = ("a noticeable pause", 0.1)

# Ten times the input may cost a little more than ten times as much, as it outgrows the caches.
IN_PROPORTION = 12

SAMPLE_SECONDS = 0.005


@dataclass(frozen=True)
class Memory:
    """What the system cannot reclaim, and the disk space of files that have no name."""

    held: int = 0
    on_disk: int = 0


class MemoryWatch(threading.Thread):
    """Samples a process until it ends, and keeps the peaks."""

    def __init__(self, pid: int) -> None:
        super().__init__(daemon=True)
        self.process = Path(f"/proc/{pid}")
        self.peak = Memory()
        self.start()

    def run(self) -> None:
        while self.process.exists():
            with suppress(OSError):
                status = (self.process / "status").read_text()
                sizes = re.findall(r"Rss(?:Anon|Shmem):\s*(\d+)", status)
                files = [fd.stat() for fd in self.process.glob("fd/*")]
                self.peak = Memory(
                    max(self.peak.held, 1024 * sum(map(int, sizes))),
                    max(self.peak.on_disk, sum(512 * f.st_blocks for f in files if not f.st_nlink)),
                )
            time.sleep(SAMPLE_SECONDS)


@dataclass(frozen=True)
class Result:
    """Our figure beside another from the same run. The target bounds their ratio."""

    what: str
    ours: str
    other: str
    ratio: float
    at_most: float | None = None
    at_least: float | None = None

    @property
    def is_met(self) -> bool:
        return (self.at_least or 0) <= self.ratio <= (self.at_most or self.ratio)

    def to_row(self) -> str:
        floor = f"≥ {self.at_least:g}" if self.at_least else ""
        target = f"≤ {self.at_most:g}" if self.at_most else floor
        verdict = "" if self.is_met else " **missed**"
        return (
            f"| {self.what} | {self.ours} | {self.other} | {self.ratio:.3g} | {target}{verdict} |"
        )


def format_seconds(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.1 else f"{seconds * 1000:.3g} ms"


def format_bytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


def run_once(*command: object, on_start: Callable[[int], object] = int) -> float:
    """The seconds that it takes in a scratch folder, with the output thrown away."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, cwd=folder)
        on_start(child.pid)
        if child.wait() != 0:
            sys.exit(f"{command} ended with status {child.returncode}")
        return time.perf_counter() - start


def measure_memory(*command: object) -> Memory:
    """Sampling would slow the command down, so this is a run of its own."""
    watches: list[MemoryWatch] = []
    run_once(*command, on_start=lambda pid: watches.append(MemoryWatch(pid)))
    return watches[0].peak


def build_tool(name: str) -> Path:
    target = f"bench/hectograph-bench-{name}"
    subprocess.run(["ninja", "-C", BUILD, target], check=True, stdout=sys.stderr)
    return BUILD / target


def time_tool(name: str, log: Path, rounds: int) -> dict[str, float]:
    """The seconds for each thing that a tool times, in the quietest round."""
    best: dict[str, float] = {}
    for _ in range(rounds):
        for line in subprocess.check_output([build_tool(name), log], text=True).splitlines():
            thing, seconds = line.split()[0], float(line.split()[1]) / 1000
            best[thing] = min(seconds, best.get(thing, seconds))
    return best


@dataclass
class Bench:
    logs: Path
    repeats: int
    results: list[Result] = field(default_factory=list)

    def add(self, result: Result) -> None:
        print(result.to_row(), file=sys.stderr)
        self.results.append(result)

    def recorded(self, name: str) -> Path:
        """A log of a real program, such as server-1G. It is recorded if it is missing."""
        path = self.logs / f"{name}.eventlog"
        if not path.exists():
            record = ROOT / "bench/workloads/record"
            subprocess.run([record, name.split("-")[1], self.logs], check=True, stdout=sys.stderr)
        return path

    def generated(self, name: str) -> Path:
        """A log of one of the shapes in generate.c. It is written if it is missing."""
        path = self.logs / f"{name}.eventlog"
        if not path.exists():
            self.logs.mkdir(parents=True, exist_ok=True)
            subprocess.run([build_tool("generate"), name, path], check=True)
        return path

    def beside_floor(self, log: Path, *arguments: object) -> tuple[float, float]:
        """The command's seconds and the floor's. They take turns, so both meet the same noise."""
        floor = build_tool("floor")
        run_once(floor, log)
        pairs = [
            (run_once(CLI, *arguments, log), run_once(floor, log)) for _ in range(self.repeats)
        ]
        return median([ours for ours, _ in pairs]), median([least for _, least in pairs])

    def add_time(self, what: str, ours: float, other: tuple[str, float], at_most: float) -> None:
        name, seconds = other
        beside = f"{name} {format_seconds(seconds)}"
        self.add(Result(what, format_seconds(ours), beside, ours / seconds, at_most=at_most))

    def add_lead(self, what: str, ours: float, peer: tuple[str, float], at_least: float) -> None:
        name, seconds = peer
        beside = f"{name} {format_seconds(seconds)}"
        self.add(Result(what, format_seconds(ours), beside, seconds / ours, at_least=at_least))

    def add_memory(self, what: str, peak: Memory, log: Path, at_most: float) -> None:
        size = log.stat().st_size
        ours = f"{format_bytes(peak.held)}, and {format_bytes(peak.on_disk)} on disk"
        beside = f"the file {format_bytes(size)}"
        self.add(Result(f"Memory of {what}", ours, beside, peak.held / size, at_most))

    def add_command(self, log: Path, arguments: str, at_most: float) -> None:
        """Times a command of hectograph-cli against the floor."""
        ours, floor = self.beside_floor(log, *arguments.split())
        self.add_time(f"`{arguments}` on {log.stem}", ours, ("floor", floor), at_most)

    def add_command_memory(self, log: Path, arguments: str, at_most: float) -> None:
        peak = measure_memory(CLI, *arguments.split(), log)
        self.add_memory(f"`{arguments}` on {log.stem}", peak, log, at_most)

    def add_growth(self, arguments: str, large: str, tenth: str, repeats: int = 0) -> None:
        """Sets a command on a generated log beside the same on a tenth of it."""
        commands = [(CLI, *arguments.split(), self.generated(name)) for name in (large, tenth)]
        peak, other_peak = (measure_memory(*command).held for command in commands)
        rounds = [[run_once(*one) for one in commands] for _ in range(repeats or self.repeats)]
        ours, other = (median(times) for times in zip(*rounds))
        what = f"`{arguments}` on {large}"
        self.add_time(what, ours, (tenth, other), IN_PROPORTION)
        sizes = format_bytes(peak), f"{tenth} {format_bytes(other_peak)}"
        self.add(Result(f"Memory of {what}", *sizes, peak / other_peak, at_most=IN_PROPORTION))


BENCHMARKS: dict[str, Callable[[Bench], None]] = {}


def benchmark(function: Callable[[Bench], None]) -> Callable[[Bench], None]:
    BENCHMARKS[function.__name__] = function
    return function
