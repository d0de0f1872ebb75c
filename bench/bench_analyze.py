"""The totals of `analyze`, which need a second pass over the log, in time order."""

from measure import Bench, benchmark


@benchmark
def analyze(bench: Bench) -> None:
    bench.add_command(bench.recorded("server-100M"), "analyze --totals", 25)
