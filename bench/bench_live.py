"""Following a log: an update must not cost more as the log grows."""

from measure import Bench, benchmark, time_tool


@benchmark
def live(bench: Bench) -> None:
    """In the first tenths, some capabilities have not written their first block yet."""
    generated = map(bench.generated, ["spans-million", "labels-million", "threads-million"])
    for log in bench.recorded("server-1G"), *generated:
        ours = time_tool("follow", log, 1)
        for part in "loading", "passes":
            what = f"Following {log.stem}: the {part} for 2 MiB in its last tenth"
            third = "in its third", ours[f"{part}/third"]
            bench.add_time(what, ours[f"{part}/last"], third, 1.5)
