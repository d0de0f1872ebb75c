"""Loading a log, drawing it and printing it."""

import subprocess
from pathlib import Path

from measure import CLI, Bench, benchmark, build_tool, median, run_once


@benchmark
def load(bench: Bench) -> None:
    for arguments in "summary", "export -o out.png":
        bench.add_command(bench.recorded("server-1G"), arguments, 4, 0.35)


def time_frames(log: Path, rounds: int) -> dict[int, float]:
    """The seconds that a frame takes at each zoom factor, in the quietest round."""
    best: dict[int, float] = {}
    for _ in range(rounds):
        for line in subprocess.check_output([build_tool("frame"), log], text=True).splitlines():
            zoom, seconds = int(line.split()[0]), float(line.split()[1]) / 1000
            best[zoom] = min(seconds, best.get(zoom, seconds))
    return best


@benchmark
def frame(bench: Bench) -> None:
    large = time_frames(bench.recorded("server-1G"), 3)
    small = time_frames(bench.recorded("server-1M"), 3)
    for which, zoom in [
        ("its slowest", max(large, key=lambda zoom: large[zoom])),
        ("its worst ratio", max(large, key=lambda zoom: large[zoom] / small[zoom])),
    ]:
        what = f"One frame of server-1G at {zoom:,}× zoom, {which}"
        bench.add_time(what, large[zoom], ("server-1M", small[zoom]), 2)


@benchmark
def show(bench: Bench) -> None:
    log = bench.recorded("server-100M")
    ours = median([run_once(CLI, "show", log) for _ in range(bench.repeats)])
    peer = run_once("ghc-events", "show", log)
    bench.add_lead("`show` on server-100M", ours.seconds, ("ghc-events", peer.seconds), 15)
