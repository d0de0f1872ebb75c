"""Cutting a hundredth out of a log. The later it lies, the more is read for the threads' states."""

import json
import subprocess

from measure import CLI, Bench, benchmark


@benchmark
def cut(bench: Bench) -> None:
    log = bench.recorded("server-1G")
    length = json.loads(subprocess.check_output([CLI, "summary", "--json", log]))["last_ns"]
    for place, percent in ("middle", 50), ("end", 98):
        start, stop = (f"{length * edge // 100}ns" for edge in (percent, percent + 1))
        ours, floor = bench.beside_floor(log, "cut", "--from", start, "--to", stop, "-o", "out")
        what = f"`cut` of 1% at the {place} of server-1G"
        bench.add_time(what, ours, ("floor", floor), 6)
