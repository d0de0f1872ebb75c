"""Pairing the messages of a large log."""

from measure import Bench, benchmark


@benchmark
def intervals(bench: Bench) -> None:
    bench.add_command(bench.recorded("server-1G"), "intervals", 20)
