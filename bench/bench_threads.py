"""Following the threads of a large log, and a million short-lived ones."""

from measure import Bench, benchmark


@benchmark
def threads(bench: Bench) -> None:
    bench.add_command(bench.recorded("server-1G"), "threads", 20, 0.5)


@benchmark
def many_threads(bench: Bench) -> None:
    bench.add_growth("threads", "threads-million", "threads-tenth")
