"""Logs that are extreme in one way each."""

from measure import FRAME, PAUSE, Bench, benchmark, time_tool

EXPORT = "export --hide intervals,counters -o out.png"


@benchmark
def growth(bench: Bench) -> None:
    bench.add_growth(EXPORT, "busy-10G", "busy-1G", repeats=3)
    bench.add_growth(EXPORT, "caps-256", "caps-tenth")
    bench.add_growth(EXPORT, "markers-million", "markers-tenth")
    bench.add_growth(EXPORT, "week-whole", "week-tenth")
    bench.add_growth("threads", "threads-million", "threads-tenth")


@benchmark
def millions(bench: Bench) -> None:
    for shape, command in ("stacks", "profile"), ("samples", "profile"), ("spans", "intervals"):
        log = bench.generated(f"{shape}-million")
        bench.add_command_memory(log, command, 3)
        seconds = max(time_tool("frame", log, 1).values())
        bench.add_time(f"One frame of {log.stem}, at its slowest zoom", seconds, FRAME, 1)


@benchmark
def shapes(bench: Bench) -> None:
    for name in "caps-256", "threads-million", "markers-million", "week-whole":
        frames = time_tool("frame", bench.generated(name), 1)
        # Activity sums every capability in every pixel, whether or not its lane is in view.
        limit = PAUSE if name == "caps-256" else FRAME
        plain = max(seconds for key, seconds in frames.items() if key.startswith("plain"))
        bench.add_time(f"One frame of {name}, at its slowest zoom", plain, limit, 1)
        if name == "threads-million":
            threads = max(seconds for key, seconds in frames.items() if key.startswith("threads"))
            bench.add_time("The same of its threads", threads, FRAME, 1)
        if name == "week-whole":
            bench.add_time("One frame of the week's last 10 ns", frames["plain/end"], FRAME, 1)
