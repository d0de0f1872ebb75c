"""`record`: which flags it chooses, and what it leaves alone."""

import os
import signal
import subprocess

from harness import CLI, FIXTURES, CliTest
from stand_in import list_calls, make_program

LOG = FIXTURES / "ghc9.0-server.eventlog"
WRITE = f'cat "{LOG}" > "$log"\n'


class RecordTest(CliTest):
    def record(self, *options, arguments=(), script=WRITE, status=0, **build):
        command = make_program(self.folder, script, **build)
        return self.run_cli("record", *options, "--", *command, *arguments, status=status)

    def get_flags(self):
        """Those of the last run, without the ones that name files."""
        return " ".join(w for w in list_calls(self.folder)[-1] if w[:3] not in ("-ol", "-po"))

    def test_the_flags_fit_the_question_and_the_build(self):
        for question, build, flags in [
            ("threads", {}, "-l"),
            ("heap", {"has_ipe": True}, "-l -hi -i0.05"),
            ("heap", {"way": "p"}, "-l -hc -i0.05"),
            ("heap", {"version": "9.0.2", "way": "l"}, "-l -hT -i0.05"),
            ("time", {"way": "thr_p"}, "-l -P"),
            ("sparks", {}, "-lf -N"),
        ]:
            self.record("--for", question, **build)
            self.assertEqual(self.get_flags(), f"+RTS {flags} -RTS")

    def test_the_programs_own_arguments_and_flags_stand(self):
        self.record("--for=heap", arguments="a +RTS -i2 -RTS -- +RTS".split())
        self.assertEqual(self.get_flags(), "a +RTS -i2 -RTS +RTS -l -hT -RTS -- +RTS")

    def test_a_build_that_cannot_answer_is_not_started(self):
        for question, build, advice in [
            ("threads", {"version": "9.0.2"}, "ghc: -eventlog -rtsopts"),
            ("time", {}, "ghc: -prof -fprof-late -rtsopts"),
            ("sparks", {"way": "v"}, "ghc-options: -threaded -rtsopts"),
            ("threads", {"version": "8.6.5", "way": "l"}, "before 8.8"),
        ]:
            self.assertIn(advice, self.record("--for", question, status=1, **build).stderr)
        for flag, cause in ("-p", "damage the log"), ("--nonmoving-gc", "crashes"):
            done = self.record("--for=heap", arguments=["+RTS", flag], way="thr_p", status=1)
            self.assertIn(cause, done.stderr)
        done = self.run_cli("record", "--", "sh", "script", status=1)
        self.assertIn("was not started", done.stderr)
        self.assertEqual(list_calls(self.folder), [])

    def test_the_program_keeps_its_input_and_environment(self):
        command = make_program(self.folder, WRITE + 'read line; echo "$line $NAME"; exit 7')
        done = self.run_cli("record", "--", *command, input="hello\n", env={"NAME": "you"})
        self.assertEqual(done.stdout, "hello you\n" + self.run_cli("findings", LOG).stdout)
        self.assertIn("status 7", done.stderr)

    def test_no_file_is_replaced_or_left_behind(self):
        earlier = [self.write(name, b"mine") for name in ("app.eventlog", "app-2.hp")]
        side_files = 'for w; do case $w in -po*) echo > "${w#-po}.hp" ;; esac; done'
        self.record("--for=heap", script=WRITE + side_files)
        self.record("-o", "app.eventlog", status=1)
        self.assertIn("-rtsopts", self.record(script="exit 1", status=1).stderr)
        self.assertEqual([path.read_bytes() for path in earlier], [b"mine"] * 2)
        self.assertEqual(
            sorted(path.name for path in self.folder.glob("app?*")),
            ["app-2.hp", "app-3.eventlog", "app.eventlog"],
        )

    def test_a_signal_stops_the_program_and_keeps_the_log(self):
        script = f"trap '{WRITE} exit 9' INT; echo $$; while :; do sleep 0.05; done"
        command = [CLI, "record", "--", *make_program(self.folder, script)]
        with subprocess.Popen(
            command,
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as child:
            program = int(child.stdout.readline())
            child.terminate()
            self.assertIn(b"status 9", child.communicate()[1])
        self.assertRaises(ProcessLookupError, os.kill, program, 0)
        self.assertEqual((self.folder / "app.eventlog").read_bytes(), LOG.read_bytes())

    def add_tool(self, name, script):
        """Returns the environment in which it is found."""
        (self.folder / "bin").mkdir(exist_ok=True)
        self.write(f"bin/{name}", f"#!/bin/sh\n{script}".encode()).chmod(0o755)
        return {"PATH": f"{self.folder}/bin:{os.environ['PATH']}"}

    def test_a_target_is_built_and_then_started_directly(self):
        make_program(self.folder, WRITE)
        self.write("shop.cabal", b"")
        env = self.add_tool("cabal", 'echo "$*" >> calls; [ "$1" = build ] || echo "$PWD/app"')
        self.run_cli("record", "--", "shop", "script", env=env)
        _, build, run = list_calls(self.folder)
        self.assertEqual((build, run[:2]), (["build", "shop"], ["+RTS", "-l"]))

    def test_the_runs_of_a_build_are_joined(self):
        self.add_tool("ghc", f'case $3 in -ol*) cat "{LOG}" > "${{3#-ol}}" ;; esac')
        env = self.add_tool("build", "ghc --numeric-version; ghc A.hs; ghc B.hs")
        self.run_cli("record", "--for=build", "--", "build", env=env)
        self.assertEqual(
            self.ask("summary", "build.eventlog")["running_ns"],
            2 * self.ask("summary", LOG)["running_ns"],
        )
