"""The time and the memory of a whole process."""

import subprocess
import sys
import time
from typing import NamedTuple

OURS = "import sys; from rimegui.cli.main import process; sys.exit(process())"
#: A child inherits its parent's peak memory, so a small process starts the one that is measured.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    peak_megabytes: float


def cost_of(script: str, *arguments: object) -> Cost:
    """Of a process that runs the script, from its start to its end."""
    command = [sys.executable, "-c", MEASURE, sys.executable, "-c", script, *map(str, arguments)]
    start = time.perf_counter()
    peak_kilobytes = int(subprocess.run(command, check=True, capture_output=True).stdout)
    return Cost(seconds=time.perf_counter() - start, peak_megabytes=peak_kilobytes / 1024)


def our_cost(arguments: list[object]) -> Cost:
    """Of the quicker of two calls of our command line."""
    return min(cost_of(OURS, *arguments) for _ in range(2))
