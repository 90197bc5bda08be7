"""Run Doorsight from a clone, in an environment of its own that this script makes.

python3 run.py serve [OPTIONS]    or any other `doorsight` command
python3 run.py test [OPTIONS]     the options are pytest's

Python 3.9 or later starts it. The environment has the version that `.python-version` names.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VERSION = (ROOT / ".python-version").read_text().strip()
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PLATFORMS = "64-bit Linux or Windows, or macOS 15 on Apple silicon"


def make_environment() -> None:
    """One of another Python version is replaced."""
    stamp = ENVIRONMENT / f"python-{VERSION}"
    if stamp.exists():
        return
    python = shutil.which(f"python{VERSION}")
    if sys.version.startswith(f"{VERSION}."):
        python = sys.executable
    config = ENVIRONMENT / "pyvenv.cfg"
    clear = ["--clear"] if config.exists() and f"= {VERSION}" not in config.read_text() else []
    if not python or subprocess.call([python, "-m", "venv", *clear, ENVIRONMENT], cwd=ROOT):
        sys.exit(f"Doorsight needs Python {VERSION}. Install it, with its venv module, and retry.")
    stamp.touch()


def install(requirements: Path) -> None:
    pins = requirements.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(pins).hexdigest()[:16]}"
    if stamp.exists():
        return
    print(f"Installing {requirements.name} into {ENVIRONMENT} ...", flush=True)
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet"]
    if subprocess.call([*pip, "-r", str(requirements), "-e", str(ROOT)]):
        sys.exit(f"The installation failed; see above. It needs a package index, and {PLATFORMS}.")
    stamp.touch()


def main(arguments: list[str]) -> None:
    make_environment()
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
    if os.name == "nt":  # There, `execv` splits the arguments and loses the exit status.
        sys.exit(subprocess.call([program, *arguments]))
    os.execv(program, [str(program), *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
