"""`annotate`, the quotes of `findings`, and how source files are found."""

import os
import shutil

from harness import FIXTURES, CliTest

RECORDED = FIXTURES / "source"
TEXT = (RECORDED / "Orders.hs").read_text()
HEAD = (
    "\tWed Dec 30 09:20 2026 Time and Allocation Profiling Report  (Final)\n\n"
    "\ttotal time  = 0.01 secs   (9 ticks @ 1000 us, 1 processor)\n\n"
    f"COST CENTRE {'MODULE':<9} {'SRC':<200} no. entries %time %alloc %time %alloc ticks bytes\n"
)


class AnnotateTest(CliTest):
    def put(self, name, text):
        """Writes a source file that is older than any log."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        os.utime(path, (1, 1))
        return path

    def copy(self, name, folder="."):
        (self.folder / folder).mkdir(parents=True, exist_ok=True)
        return shutil.copy(RECORDED / name, self.folder / folder)

    def look_up(self, folder, *places, options=()):
        """Annotates a profile with these modules and locations, and returns its lines in order."""
        rows = [("MAIN", "MAIN", "<built-in>"), *((" f", *place) for place in places)]
        text = "".join(
            f"{label:<11} {module:<9} {location:<200} 1 1 0.0 0.0 0.0 0.0 {100 - i} 0\n"
            for i, (label, module, location) in enumerate(rows)
        )
        self.put(f"{folder}/app.prof", HEAD + text)
        lines = self.ask("annotate", f"{folder}/app.prof", *options)["lines"]
        return [line.get("text", line["state"]) for line in lines]

    def test_the_lines_add_up_to_the_profile(self):
        self.put("Orders.hs", TEXT)
        self.copy("orders.prof")
        log = self.copy("orders.eventlog.xz")
        costliest = self.ask("annotate", log)["lines"][0]
        centres = self.ask("profile", log)["cost_centres"]
        (centre,) = (c for c in centres if c["label"] == "checksum")
        self.assertEqual((costliest["file"], costliest["line"]), ("Orders.hs", 9))
        self.assertEqual(costliest["text"], TEXT.splitlines()[8])
        self.assertEqual(costliest["samples"], centre["self_samples"])
        self.assertEqual(costliest["alloc_bytes"], centre["alloc_bytes"])
        self.assertNotIn("alloc_bytes", self.ask("annotate", log, "--from=20ms")["lines"][0])

    def test_a_leak_is_quoted_unless_its_file_has_changed(self):
        source = self.put("Orders.hs", TEXT)
        log = self.copy("leak.eventlog.xz")
        (line, *_) = self.ask("annotate", log)["lines"]
        (band, *_) = self.ask("heap", log)["bands"]
        self.assertEqual((line["line"], line["state"]), (13, "found"))
        self.assertGreaterEqual(line["peak_bytes"], max(band["bytes"]))
        self.assertIn("13 │ book books order", self.run_cli("findings", log).stdout)

        os.utime(source, (2**31 - 1, 2**31 - 1))
        self.assertEqual(self.ask("annotate", log)["lines"][0]["state"], "changed")
        self.assertNotIn("│", self.run_cli("findings", log).stdout)
        source.unlink()
        self.assertIn("(file not found)", self.run_cli("annotate", log).stdout)

    def test_packages_are_told_apart_by_the_module(self):
        self.put("p/cabal.project", "")
        for name in "A", "B":
            self.put(f"p/{name}/src/Types.hs", f"module {name}.Types where\r\nin{name} = ()\r\n")
        places = [(f"{name}.Types", "src/Types.hs:2:1-3") for name in "BAC"]
        places.append(("A.Types", "C:\\old place\\src\\Types.hs:(1,1)-(2,3)"))
        self.assertEqual(
            self.look_up("p/A/logs", *places),
            ["inB = ()", "inA = ()", "missing", "module A.Types where"],
        )

    def test_nothing_outside_the_folders_is_read(self):
        secret = self.put("private/Secret.hs", "password = 1\n")
        (self.folder / "logs").mkdir()
        (self.folder / "logs/Secret.hs").symlink_to(secret)
        (self.folder / "logs/link").symlink_to(secret.parent)
        self.put("logs/notes.txt", "no source\n")
        paths = secret, "../private/Secret.hs", "Secret.hs", "link/Secret.hs", "notes.txt"
        places = [("Main", f"{path}:1:1") for path in paths]
        self.assertEqual(self.look_up("logs", *places), ["missing"] * len(paths))
        found = self.look_up("logs", places[0], options=["--source", "private"])
        self.assertEqual(found, ["password = 1"])

    def test_source_cannot_drive_a_terminal(self):
        self.put("logs/M.hs", "\ufeff\tf = '\033[2J'\n")
        self.assertEqual(self.look_up("logs", ("Main", "M.hs:1:9")), ["f = '␛[2J'"])
