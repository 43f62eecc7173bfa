"""Running a spaCy command in a process of its own, to measure it. Unix only."""

import os
import subprocess
import sys
from pathlib import Path


def cost_of(*arguments: object, folder: Path | None = None) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of `python -m spacy` with these arguments."""
    command = [sys.executable, "-m", "spacy", *map(str, arguments)]
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
