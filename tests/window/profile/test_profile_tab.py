"""The Profile tab in the real window, held against what the command line prints."""

import unittest

from harness import wait_until
from table_tab import FIXTURES, SERVER, TableTabTest, parse

LOG = FIXTURES / "profile" / "ghc9.0-leak-time.eventlog.xz"

BELOW_THE_FRAMES = (800, -12)
UNDER_THE_SEARCH = (60, -12)


class ProfileTabTest(TableTabTest):
    def test_table_and_graph(self) -> None:
        self.open_with(SERVER, {"details-page": "profile"})
        wait_until(self.copy, lambda text: "+RTS -p -l" in text)

        self.open_with(LOG, {})
        self.expect_command("profile")
        self.window.activate("profile-hide-runtime")
        self.window.wait_for("hidden-tracks", "runtime-stacks")
        self.window.activate("selection", "(tt)", (100_000_000, 5_000_000_000))
        rows = self.expect_command("profile", "--hide-runtime", "--from=100ms")

        self.window.activate("profile-sort", "s", "total")
        by_total = sorted(rows, key=lambda row: -int(row["total_samples"]))
        self.assertNotEqual(by_total, rows)
        wait_until(self.export, lambda table: parse(table) == by_total)

        self.window.activate("profile-row", "x", 1)
        self.window.wait_for("highlighted-centre", by_total[1]["id"])
        self.window.activate("profile-row", "x", -1)

        # The widest frame at the top of the inverted graph has the most self time.
        self.window.activate("profile-invert")
        self.expect_graph_to_zoom_to(rows[0]["id"])

        self.window.activate("profile-search", "s", rows[0]["label"].upper())
        found = [row for row in by_total if rows[0]["label"].lower() in row["label"].lower()]
        wait_until(self.export, lambda table: parse(table) == found)

        # In a narrow window the graph lies where the table was.
        x_id = self.desktop.find_window(LOG.name)
        self.desktop.xdotool("windowsize", "--sync", x_id, 800, 700)
        self.expect_graph_to_zoom_to(rows[0]["id"], UNDER_THE_SEARCH)

    def expect_graph_to_zoom_to(self, centre: str, at: tuple[int, int] = BELOW_THE_FRAMES) -> None:
        self.click(*at)
        self.desktop.xdotool("key", "Down", "Down")
        self.window.wait_for("highlighted-centre", centre)
        self.desktop.xdotool("key", "Return")
        self.window.wait_for("profile-zoom", centre)
        self.desktop.xdotool("key", "Up", "Up", "Return")
        self.window.wait_for("profile-zoom", "")


if __name__ == "__main__":
    unittest.main()
