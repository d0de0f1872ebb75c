"""The habits of ghc-events: grouped listings, `inc` and `validate`."""

import json
import re
import struct

from harness import FIXTURES, CliTest

SERVER = FIXTURES / "ghc9.0-server.eventlog"
SPARKS = FIXTURES / "ghc9.0-sparks-full.eventlog"
KINDS = "threads", "threadrun", "threadpool", "tasks", "taskpool", "sparks"


class HabitsTest(CliTest):
    def list_events(self, *arguments):
        return self.run_cli("show", *arguments).stdout.split("Events:\n")[1].splitlines()[:-1]

    def group(self, word):
        groups = {}
        for line in self.list_events(word, SERVER):
            if line.startswith("  "):
                next(reversed(groups.values())).append(line[2:])
            else:
                groups[line] = []
        return groups

    def test_caps_are_what_the_filter_gives(self):
        groups = self.group("caps")
        caps = range(self.ask("summary", SERVER)["capabilities"])
        self.assertEqual(list(groups), ["Nothing", *(f"Just {cap}" for cap in caps)])
        for cap, lines in zip(["none", *caps], groups.values()):
            self.assertEqual(lines, self.list_events("--cap", cap, SERVER))

    def test_threads_hold_every_event_once(self):
        groups = self.group("threads")
        self.assertCountEqual(sum(groups.values(), []), self.list_events(SERVER))
        numbers = [int(title.split()[1]) for title in list(groups)[1:]]
        self.assertEqual(numbers, sorted(numbers))
        for number in numbers:
            self.assertIn(f"creating thread {number}", groups[f"Just {number}"][0])

    def test_a_label_goes_under_the_thread_that_gave_it(self):
        groups = self.group("threads")
        owners = [title for title in groups if any('"TimerManager"' in x for x in groups[title])]
        self.assertEqual(owners, ["Just 1"])

    def test_pretty_times_lose_nothing(self):
        def restore(match):
            return str(int("".join(f"{int(part):03}" for part in match.groups())))

        pattern = r"^ *(\d+)s +(\d+)ms +(\d+)\.(\d{3})us"
        lines = self.list_events("--pretty-time", SERVER)
        self.assertRegex(lines[0], pattern)
        restored = [re.sub(pattern, restore, line) for line in lines]
        self.assertEqual(restored, self.list_events(SERVER))

    def test_inc_keeps_the_order_of_the_file(self):
        lines = self.run_cli("inc", SERVER).stdout.splitlines()
        self.assertCountEqual(lines, self.list_events(SERVER))
        data, place = SERVER.read_bytes(), 0
        for line in lines:
            place = data.index(struct.pack(">Q", int(line.split(":")[0])), place) + 8
        self.assertEqual(self.run_cli("inc", "force", SERVER).stdout.splitlines(), lines)

    def test_real_logs_are_valid(self):
        for log in SERVER, SPARKS:
            self.assertEqual(self.run_cli("validate", log).stdout, "Valid event log\n")

    def spoil(self, log, text, tag):
        """Gives the last event with that text a subject that does not exist."""
        time = int(self.list_events(log, "--grep", text)[-1].split(":")[0])
        data = bytearray(log.read_bytes())
        offset = data.index(struct.pack(">HQ", tag, time))
        data[offset + 10] = 0x7F
        return self.write("spoilt.eventlog", data), time, offset

    def test_each_kind_names_the_first_offender(self):
        for kind, text, tag in [
            ("threads", "^running thread", 1),
            ("threadrun", "^stopping thread", 2),
            ("threadpool", "^migrating thread", 4),
            ("tasks", "^task .* deleted", 57),
            ("taskpool", "^task .* deleted", 57),
        ]:
            log, time, offset = self.spoil(SERVER, text, tag)
            got = json.loads(self.run_cli("validate", kind, log, "--json", status=1).stdout)
            self.assertEqual((got["kind"], got["time_ns"], got["offset"]), (kind, time, offset))
            self.assertIn(got["event"], self.run_cli("validate", log, status=1).stdout)
            self.run_cli("validate", "sparks", log)

    def test_only_spark_threads_run_sparks(self):
        first = self.list_events(SPARKS, "--grep", "^creating spark thread")[0]
        head = struct.pack(">HQ", 15, int(first.split(":")[0]))
        log = self.write("a", SPARKS.read_bytes().replace(head + b"\0", head + b"\x7f"))
        self.assertIn("No spark thread", self.run_cli("validate", "sparks", log, status=1).stdout)

    def test_a_cut_log_is_not_valid(self):
        log = self.write("cut.eventlog", SERVER.read_bytes()[:-2])
        for kind in KINDS:
            self.assertIn("truncated", self.run_cli("validate", kind, log, status=1).stdout)
        self.run_cli("validate", "nonsense", SERVER, status=2)
