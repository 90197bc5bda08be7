"""Run `doorsight` in a process of its own, forked from one that has already imported it."""

import multiprocessing
import os
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess

from app.cli.main import main
from bench.server import COMMAND, launch

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(
    [f"app.cli.{name}" for name in ("serve", "backups", "checks", "embedders", "keys", "persons")]
    + [__name__, "tests.routes"]
)


class Forked:
    """The parts of `subprocess.Popen` that the tests use."""

    def __init__(self, arguments, environment, folder, outputs):
        for path in outputs:
            path.write_bytes(b"")
        self._process = FORKS.Process(target=_child, args=(arguments, environment, folder, outputs))
        self._process.start()
        self.pid, self.terminate, self.kill = (
            self._process.pid,
            self._process.terminate,
            self._process.kill,
        )

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self.poll()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.terminate()
        self.wait()


def run_command(arguments, environment):
    with tempfile.TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        process = Forked(arguments, environment, Path.cwd(), outputs)
        status = process.wait(600)
        process.kill()
        return CompletedProcess(arguments, status, *map(Path.read_text, outputs))


def launch_forked(line, environment, folder, log):
    """Another program, or one with a preloaded library, needs a real start."""
    if line[0] != str(COMMAND) or "LD_PRELOAD" in environment:
        return launch(line, environment, folder, log)
    return Forked(line[1:], environment, folder, (log, log))


def _child(arguments, environment, folder, outputs):
    for descriptor, path in enumerate(outputs, start=1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), descriptor)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["doorsight", *arguments]
    main()
