"""The three commands that say why a run was slow."""

from measure import Bench, benchmark


@benchmark
def slowest(bench: Bench) -> None:
    for command in "slowest", "path", "scaling":
        bench.add_command(bench.recorded("server-1G"), command, 15)
