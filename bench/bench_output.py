"""Drawing a log and printing it."""

from statistics import median

from measure import CLI, FRAME, Bench, benchmark, run_once, time_tool


@benchmark
def frame(bench: Bench) -> None:
    frames = time_tool("frame", bench.recorded("server-1G"), 1)
    for view, subject in ("plain", "server-1G"), ("threads", "40 thread lanes of server-1G"):
        seconds = max(seconds for key, seconds in frames.items() if key.startswith(view))
        bench.add_time(f"A frame of {subject}, at its slowest zoom", seconds, FRAME, 1)


@benchmark
def show(bench: Bench) -> None:
    log = bench.recorded("server-100M")
    ours = median([run_once(CLI, "show", log) for _ in range(bench.repeats)])
    peer = run_once("ghc-events", "show", log)
    bench.add_lead("`show` on server-100M", ours, ("ghc-events", peer), 50)
