"""No manual page or message tells users to record in a way that docs/recording.md rules out."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEAP_PROFILE = re.compile(r"-h[A-Za-z]*")


def read(*patterns):
    for pattern in patterns:
        for path in sorted(ROOT.glob(pattern)):
            yield path.relative_to(ROOT), path.read_text(encoding="utf-8")


def read_pages():
    return read("README.md", "docs/*.md", "docs/examples/*.hs", "data/shell/*.1.in")


def read_passages():
    """Each paragraph, list item, table row and message, as one line."""
    for path, text in read_pages():
        for passage in re.split(r"\n\n|\n(?=\||- |\.PP)", text.replace("\\-", "-")):
            yield path, " ".join(passage.split())
    for path, text in read("src/**/*.c", "po/*.po"):
        for literals in re.findall(r'(?:"(?:[^"\\\n]|\\.)*"\s*)+', text):
            yield path, re.sub(r'"\s*"', "", literals).replace("\\n", " ")
    for path, text in read("src/**/*.ui"):
        for label in re.findall(r">([^<]+)</property>", text):
            yield path, label


def find_faults(passage):
    flags = set(re.findall(r"(?<![\w-])--?[A-Za-z][\w-]*", passage))

    if "--eventlog-flush-interval" in flags and not ("-threaded" in flags and "hang" in passage):
        yield "flush interval without its dangers"
    has_cost_centres = flags & {"-fprof-auto", "-fprof-late"}
    if "-prof" in flags and flags & {"-hm", "-hc", "-hr", "-p"} and not has_cost_centres:
        yield "no cost centres"

    for command in re.findall(r"(?:\+RTS|`(?=-l))((?: ?-[\w.=-]*\w)+)", passage):
        together = set(command.split())
        has_heap_profile = any(map(HEAP_PROFILE.fullmatch, together))
        if has_heap_profile and "-p" in together:
            yield "heap profile with time profile"
        if "--nonmoving-gc" in together and (has_heap_profile or "-p" in together):
            yield "profile of the non-moving collector"
        if "-hb" in together and any(flag.startswith("-N") for flag in together):
            yield "biography on several capabilities"


class RecipesTest(unittest.TestCase):
    def test_harmful_recipes_are_recognised(self):
        for recipe in (
            "This writes them every second: +RTS --eventlog-flush-interval=1",
            "| Module | `-prof` | `-hm`, `-hd` |",
            "Run with +RTS -l -p -hc -i0.01.",
            "Use `-l --nonmoving-gc -hT`",
            "./Main +RTS -N2 -l -hb",
        ):
            self.assertEqual(len(list(find_faults(recipe))), 1, recipe)

    def test_no_recipe_does_harm(self):
        passages = list(read_passages())
        with_recipes = {path.suffix for path, text in passages if "+RTS -" in text}
        self.assertEqual(with_recipes, {".c", ".in", ".md", ".po", ".ui"})
        faults = [(path, fault, text) for path, text in passages for fault in find_faults(text)]
        self.assertEqual(faults, [])

    def test_page_that_names_the_log_says_from_which_ghc(self):
        pages = {path: text for path, text in read_pages() if re.search(r"[ `]-ol\w", text)}
        self.assertIn(Path("docs/recording.md"), pages)
        self.assertEqual([path for path, text in pages.items() if "GHC 8.8" not in text], [])

    def test_first_ghc_with_each_heap_profile_in_its_log(self):
        page = (ROOT / "docs/recording.md").read_text(encoding="utf-8")
        rows = re.findall(r"^\|.*\| (`-h.*) \| ([\d.]+) \|$", page, re.MULTILINE)
        first = {flag: ghc for flags, ghc in rows for flag in HEAP_PROFILE.findall(flags)}
        self.assertEqual([first[flag] for flag in ("-hc", "-hm", "-hd", "-hy")], ["8.2"] * 4)
