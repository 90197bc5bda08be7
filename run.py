"""Run Doorsight from a clone, in an environment of its own that this script makes.

python3 run.py serve [OPTIONS]    or any other `doorsight` command
python3 run.py test [OPTIONS]     the options are pytest's
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def install(requirements: Path) -> None:
    pins = requirements.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(pins).hexdigest()[:16]}"
    if stamp.exists():
        return
    print(f"Installing {requirements.name} into {ENVIRONMENT} ...", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet"]
    if subprocess.call([*pip, "-r", str(requirements), "-e", str(ROOT)]):
        sys.exit("The installation failed. The first run needs to reach a package index.")
    stamp.touch()


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Doorsight needs Python 3.11 or later.")
    install(ROOT / "requirements.txt")
    if arguments[:1] == ["test"]:
        install(ROOT / "requirements-dev.txt")
        os.chdir(ROOT)
        program, arguments = (
            PROGRAMS / "pytest",
            ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *arguments[1:]],
        )
    else:
        program = PROGRAMS / "doorsight"
    os.execv(program, [str(program), *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
