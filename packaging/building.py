"""The command line of packaging/build."""

import argparse
import hashlib
import subprocess
from importlib import import_module
from pathlib import Path


def main() -> int:
    parser = argparse.ArgumentParser("packaging/build", description="Builds an installer into dist/.")
    parser.add_argument("system", choices=["linux", "windows", "macos"])
    parser.add_argument(
        "step", nargs="?", default="build", choices=["build", "check"], help="check tries what was built"
    )
    options = parser.parse_args()
    system = import_module(f"for_{options.system}")
    try:
        if options.step == "check":
            system.check()
        else:
            _announce(system.build())
    except subprocess.CalledProcessError as error:
        print(error)
        return 1
    return 0


def _announce(installer: Path) -> None:
    """Print its size, and write its checksum beside it as `sha256sum` would."""
    digest = hashlib.sha256(installer.read_bytes()).hexdigest()
    # As bytes, so that the line ends alike on every system.
    installer.with_name(installer.name + ".sha256").write_bytes(f"{digest}  {installer.name}\n".encode())
    print(f"{installer} ({installer.stat().st_size / 2**20:.0f} MiB)")
