"""Following the threads of a large log, and a million short-lived ones."""

from measure import Bench, benchmark


@benchmark
def threads(bench: Bench) -> None:
    bench.add_command(bench.recorded("server-1G"), "threads", 20, 0.5)
    million, _ = bench.beside_floor(bench.generated("threads-million"), "threads")
    tenth, _ = bench.beside_floor(bench.generated("threads-tenth"), "threads")
    what = "`threads` on threads-million"
    bench.add_time(what, million.seconds, ("threads-tenth", tenth.seconds), 14)
