"""The command line of packaging/build."""

import argparse
import hashlib
import subprocess
from importlib import import_module


def main() -> int:
    parser = argparse.ArgumentParser("packaging/build", description="Builds an installer into dist/.")
    parser.add_argument("system", choices=["linux", "windows", "macos"])
    parser.add_argument(
        "step", nargs="?", default="build", choices=["build", "check"], help="check tries what was built"
    )
    options = parser.parse_args()
    try:
        made = getattr(import_module(f"for_{options.system}"), options.step)()
    except subprocess.CalledProcessError as error:
        print(error)
        return 1
    if made:
        digest = hashlib.sha256(made.read_bytes()).hexdigest()
        made.with_name(made.name + ".sha256").write_bytes(f"{digest}  {made.name}\n".encode())
        print(f"{made} ({made.stat().st_size / 2**20:.0f} MiB)")
    return 0
