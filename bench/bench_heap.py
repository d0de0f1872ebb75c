"""A very large heap profile: exporting it, zooming into it and sorting its table."""

from measure import Bench, Result, benchmark, format_bytes, time_tool

EXPORT = "export --view heap -o out.png"
FRAME = ("a frame at 60 Hz", 1 / 60)
PAUSE = ("a noticeable pause", 0.1)

# Ten times the input may cost a little more than ten times as much, as it outgrows the caches.
IN_PROPORTION = 12


@benchmark
def heap(bench: Bench) -> None:
    log = bench.generated("heap-large")
    large = bench.add_command(log, EXPORT, 25, 1.5)
    tenth, _ = bench.beside_floor(bench.generated("heap-tenth"), *EXPORT.split())
    what = f"`{EXPORT}` on heap-large"
    bench.add_time(what, large.seconds, ("heap-tenth", tenth.seconds), IN_PROPORTION)
    ours, beside = format_bytes(large.peak_bytes), f"heap-tenth {format_bytes(tenth.peak_bytes)}"
    ratio = large.peak_bytes / tenth.peak_bytes
    bench.add(Result(f"{what}, memory", ours, beside, ratio, at_most=IN_PROPORTION))

    queries = time_tool("bands", log, 3)
    slowest_sort = max(seconds for name, seconds in queries.items() if name.startswith("sort-"))
    slowest_frame = max(time_tool("frame", log, 1).values())
    bench.add_time("Ranking the bands of heap-large", queries["rank"], FRAME, 0.1)
    bench.add_time("One frame of heap-large, at its slowest zoom", slowest_frame, FRAME, 1)
    bench.add_time("Building the table of heap-large", queries["table"], PAUSE, 2)
    bench.add_time("Sorting that table, in its slowest order", slowest_sort, PAUSE, 1)
    bench.add_time("Searching that table", queries["search"], PAUSE, 1)
