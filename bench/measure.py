"""What the benchmarks share: logs, programs, timing and the table of results."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
CLI = BUILD / "src/cli/hectograph-cli"
WINDOW = BUILD / "src/app/hectograph"

FRAME = ("a frame at 60 Hz", 1 / 60)
PAUSE = ("a noticeable pause", 0.1)

# Ten times the input may cost a little more than ten times as much, as it outgrows the caches.
IN_PROPORTION = 12


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int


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


def run_once(*command: object) -> Cost:
    """Runs in a scratch folder, with the output thrown away."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, cwd=folder)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        sys.exit(f"{command} ended with status {child.returncode}")
    return Cost(seconds, usage.ru_maxrss * 1024)


def median(costs: list[Cost]) -> Cost:
    return Cost(
        statistics.median(cost.seconds for cost in costs), max(cost.peak_bytes for cost in costs)
    )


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

    def beside_floor(self, log: Path, *arguments: object) -> tuple[Cost, Cost]:
        """The command line's cost and the floor's. They take turns, so both meet the same noise."""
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

    def add_memory(self, what: str, peak_bytes: int, log: Path, at_most: float) -> None:
        size = log.stat().st_size
        beside = f"the file {format_bytes(size)}"
        ratio = peak_bytes / size
        self.add(Result(f"{what}, memory", format_bytes(peak_bytes), beside, ratio, at_most))

    def add_command(
        self, log: Path, arguments: str, time_limit: float, memory_limit: float | None = None
    ) -> Cost:
        """Times a command of hectograph-cli against the floor."""
        ours, floor = self.beside_floor(log, *arguments.split())
        what = f"`{arguments}` on {log.stem}"
        self.add_time(what, ours.seconds, ("floor", floor.seconds), time_limit)
        if memory_limit:
            self.add_memory(what, ours.peak_bytes, log, memory_limit)
        return ours

    def add_growth(self, arguments: str, large: str, tenth: str, repeats: int = 0) -> None:
        """Sets a command on a generated log beside the same on a tenth of it."""
        logs = self.generated(large), self.generated(tenth)
        for log in logs:
            run_once(build_tool("floor"), log)
        rounds = [
            [run_once(CLI, *arguments.split(), log) for log in logs]
            for _ in range(repeats or self.repeats)
        ]
        ours, other = (median(list(costs)) for costs in zip(*rounds))
        what = f"`{arguments}` on {large}"
        self.add_time(what, ours.seconds, (tenth, other.seconds), IN_PROPORTION)
        peak, beside = format_bytes(ours.peak_bytes), f"{tenth} {format_bytes(other.peak_bytes)}"
        ratio = ours.peak_bytes / other.peak_bytes
        self.add(Result(f"{what}, memory", peak, beside, ratio, at_most=IN_PROPORTION))


BENCHMARKS: dict[str, Callable[[Bench], None]] = {}


def benchmark(function: Callable[[Bench], None]) -> Callable[[Bench], None]:
    BENCHMARKS[function.__name__] = function
    return function
