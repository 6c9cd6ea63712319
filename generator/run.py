#!/usr/bin/env python3
"""Set up .venv in the checkout if need be, then do one job in it.

python3 generator/run.py build [ARGS]    build content/ into build/
python3 generator/run.py test [ARGS]     run the tests
python3 generator/run.py lint            check the Python, the scripts and the styles
python3 generator/run.py format          format them
python3 generator/run.py bench [ARGS]    time chalkup beside Hugo
python3 generator/run.py bench-wide      time everything else
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
NPM = "npm --prefix .ci --loglevel error"

# Each job: the extras that it needs, and its commands. Arguments go to the last command.
JOBS = {
    "build": ("", ["chalkup build"]),
    "test": ("[test]", ["python -m pytest -n auto"]),
    "lint": (
        "[test,lint]",
        [
            *("ruff check", "ruff format --check", "mypy", "lint-imports --no-cache"),
            *(f"{NPM} install", f"{NPM} run lint"),
        ],
    ),
    "format": ("[test,lint]", ["ruff format", f"{NPM} install", f"{NPM} run format"]),
    "bench": ("[bench]", ["python benchmarks/compare.py"]),
    "bench-wide": ("[bench]", ["python benchmarks/wide.py"]),
}


def run(tool: str, *arguments: str) -> None:
    path = {"PATH": f"{TOOLS}{os.pathsep}{os.environ.get('PATH', '')}"}  # where npm finds node
    if status := subprocess.call([str(TOOLS / tool), *arguments], cwd=ROOT, env=os.environ | path):
        sys.exit(status)


def install(extras: str) -> None:
    recipes = (ROOT / "pyproject.toml", ROOT / "generator/hatch_build.py")
    wanted = b"".join(map(Path.read_bytes, recipes)) + f"{extras}{ROOT}".encode()
    stamp = VENV / f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists() and (ROOT / "generator/chalkup/katex/VERSION").exists():
        return
    print("Setting up .venv", file=sys.stderr)
    if not any(TOOLS.glob("pip*")):
        venv.create(VENV, with_pip=True)
    run("python", "-m", "pip", "install", "--quiet", "--editable", f".{extras}")
    run("python", "-m", "compileall", "-q", "generator/chalkup")  # as pip does for a wheel
    stamp.touch()


def main(job: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what meets older Pythons
        sys.exit("chalkup needs Python 3.11 or later")
    if job not in JOBS:
        sys.exit(__doc__)
    extras, (*first, last) = JOBS[job]
    install(extras)
    for command in first:
        run(*command.split())
    run(*last.split(), *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
