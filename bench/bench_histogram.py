"""The histogram of spark durations, which needs a second pass over the log."""

from measure import Bench, benchmark


@benchmark
def histogram(bench: Bench) -> None:
    bench.add_command(bench.recorded("sparks-100M"), "histogram --of sparks", 15)
