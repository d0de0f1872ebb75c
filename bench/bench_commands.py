"""The commands that read the log again after loading it."""

import os
from statistics import median

from measure import CLI, Bench, Result, benchmark, format_seconds, run_once


@benchmark
def commands(bench: Bench) -> None:
    log = bench.recorded("server-1G")
    targets = {"summary": 1.6, "threads": 5, "intervals": 5, "findings": 6}
    for command, at_most in (targets | dict.fromkeys(["slowest", "path", "scaling"], 15)).items():
        bench.add_command(log, command, at_most)
    bench.add_command_memory(log, "findings", 0.15)


@benchmark
def other_commands(bench: Bench) -> None:
    bench.add_command(bench.recorded("server-1G"), "export --hide intervals,counters -o out.png", 4)
    bench.add_command(bench.recorded("server-100M"), "analyze --totals", 7)
    bench.add_command(bench.recorded("sparks-100M"), "histogram --of sparks", 15)
    bench.add_command(bench.generated("stacks-million"), "profile", 20)
    bench.add_command_memory(bench.generated("labels-million"), "intervals", 3)


@benchmark
def cores(bench: Bench) -> None:
    """The share of a command that is serial follows from its gain on all cores, by Amdahl's law."""
    log, cpus = bench.recorded("server-1G"), os.sched_getaffinity(0)
    for command in "summary", "threads", "intervals", "findings":
        pairs = [
            (run_once("taskset", "-c", min(cpus), CLI, command, log), run_once(CLI, command, log))
            for _ in range(bench.repeats)
        ]
        alone, together = (median(times) for times in zip(*pairs))
        serial = (together / alone * len(cpus) - 1) / max(len(cpus) - 1, 1)
        times = format_seconds(together), f"one core {format_seconds(alone)}"
        bench.add(Result(f"The serial share of `{command}` on server-1G", *times, serial))
