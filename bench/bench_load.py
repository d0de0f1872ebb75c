"""Loading a log, drawing it and printing it."""

from measure import CLI, Bench, benchmark, median, run_once, time_tool


@benchmark
def load(bench: Bench) -> None:
    for arguments in "summary", "export -o out.png":
        bench.add_command(bench.recorded("server-1G"), arguments, 4, 0.35)


@benchmark
def frame(bench: Bench) -> None:
    large = time_tool("frame", bench.recorded("server-1G"), 3)
    small = time_tool("frame", bench.recorded("server-1M"), 3)
    for view, subject in ("plain", "server-1G"), ("threads", "its threads"):
        keys = [key for key in large if key.startswith(view) and key != f"{view}/end"]
        for which, key in [
            ("its slowest", max(keys, key=lambda key: large[key])),
            ("its worst ratio", max(keys, key=lambda key: large[key] / small[key])),
        ]:
            what = f"One frame of {subject} at {int(key.split('/')[1]):,}× zoom, {which}"
            bench.add_time(what, large[key], ("server-1M", small[key]), 2)


@benchmark
def show(bench: Bench) -> None:
    log = bench.recorded("server-100M")
    ours = median([run_once(CLI, "show", log) for _ in range(bench.repeats)])
    peer = run_once("ghc-events", "show", log)
    bench.add_lead("`show` on server-100M", ours.seconds, ("ghc-events", peer.seconds), 15)
