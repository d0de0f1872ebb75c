"""Following a log: an update must not cost more as the log grows."""

from measure import Bench, benchmark, time_tool


@benchmark
def live(bench: Bench) -> None:
    ours = time_tool("follow", bench.recorded("server-1G"), 3)
    what = "Following server-1G: a 2 MiB update in its last tenth"
    bench.add_time(what, ours["last"], ("in its first", ours["first"]), 1.5)
