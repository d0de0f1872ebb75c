"""All rules on a large log."""

from measure import Bench, benchmark


@benchmark
def findings(bench: Bench) -> None:
    bench.add_command(bench.recorded("server-1G"), "findings", 30)
