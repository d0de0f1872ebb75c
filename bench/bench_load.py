"""Loading a log, drawing it and printing it."""

from pathlib import Path

from measure import CLI, Bench, benchmark, median, run_once, time_tool


@benchmark
def load(bench: Bench) -> None:
    for arguments in "summary", "export -o out.png":
        bench.add_command(bench.recorded("server-1G"), arguments, 4, 0.35)


def time_frames(log: Path, rounds: int) -> dict[int, float]:
    """The seconds that a frame takes at each zoom factor, in the quietest round."""
    return {int(zoom): seconds for zoom, seconds in time_tool("frame", log, rounds).items()}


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
