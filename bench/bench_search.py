"""Searching the events of a large log."""

from statistics import median

from measure import Bench, benchmark, build_tool, run_once, time_tool


@benchmark
def search(bench: Bench) -> None:
    log = bench.recorded("server-1G")
    ours = time_tool("search", log, 3)
    floor = "floor", median([run_once(build_tool("floor"), log) for _ in range(3)])
    bench.add_time("Searching server-1G for a word", ours["word"], floor, 10)
    bench.add_time("Searching it for a regular expression", ours["regex"], floor, 20)
