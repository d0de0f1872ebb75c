"""A very large heap profile: exporting it, zooming into it and sorting its table."""

from measure import FRAME, PAUSE, Bench, benchmark, time_tool

EXPORT = "export --view heap -o out.png"


@benchmark
def heap(bench: Bench) -> None:
    log = bench.generated("heap-large")
    bench.add_command(log, EXPORT, 25)
    bench.add_command_memory(log, EXPORT, 1.5)
    bench.add_growth(EXPORT, "heap-large", "heap-tenth")

    queries = time_tool("bands", log, 3)
    slowest_sort = max(seconds for name, seconds in queries.items() if name.startswith("sort-"))
    slowest_frame = max(time_tool("frame", log, 1).values())
    bench.add_time("Ranking the bands of heap-large", queries["rank"], FRAME, 0.1)
    bench.add_time("One frame of heap-large, at its slowest zoom", slowest_frame, FRAME, 1)
    bench.add_time("Building the table of heap-large", queries["table"], PAUSE, 2)
    bench.add_time("Sorting that table, in its slowest order", slowest_sort, PAUSE, 1)
    bench.add_time("Searching that table", queries["search"], PAUSE, 1)
