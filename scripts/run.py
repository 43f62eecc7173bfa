"""Set up .venv if need be, then run the workflow or the tests in it.

python3 scripts/run.py workflow [--vars.config spin ...]
python3 scripts/run.py test [pytest's options]
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
PYTHON = PROJECT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Each job's extras and command.
JOBS = {
    "workflow": ("workflow", ["spacy", "project", "run", "all", "."]),
    "test": ("dev", ["pytest", "--numprocesses", "auto", "--dist", "loadfile"]),
}


def main(job: str = "", *options: str) -> int:
    if job not in JOBS:
        sys.exit(__doc__)
    extras, command = JOBS[job]
    if not PYTHON.exists():
        venv.create(PROJECT / ".venv", with_pip=True)
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".[{extras}]"]
    status = subprocess.call(install, cwd=PROJECT)
    return status or subprocess.call([PYTHON, "-m", *command, *options], cwd=PROJECT)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
