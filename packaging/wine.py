"""A Windows Python under Wine. The workarounds touch only the Wine prefix, and none of them ships."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from freezing import ROOT, apt_install, fresh, need, run

PYTHON_VERSION = "3.12"
ICU_VERSION = "78"


class Wine:
    def __init__(self, work: Path, prefix: str, display: str) -> None:
        self.work = work
        #: The folder that holds this Windows' drive and registry.
        self.prefix = work / prefix
        #: The Windows Python, which is outside it.
        self.home = work / "python"
        self.settings = {
            "WINEPREFIX": str(self.prefix),
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            "LANG": "C.UTF-8",
            "DISPLAY": display,
            # No Mono or Gecko download. Wine's WMI aborts numba and scipy, and numpy needs Microsoft's ucrtbase.
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe,wbemprox=d;ucrtbase=n,b",
        }

    @property
    def pip_target(self) -> list[object]:
        """Options with which Linux's uv installs into the Windows Python."""
        platform = "--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION
        return ["--target", self.home / "Lib" / "site-packages", *platform]

    def run(self, *command: object, **more: str) -> str:
        """Returns the output. It must go through a pipe: given a file, Python under Wine fails to start."""
        arguments = ["wine", *map(str, command)]
        print("+", *arguments, flush=True)
        lines = []
        with subprocess.Popen(
            arguments,
            cwd=ROOT,
            env={**os.environ, **self.settings, **more},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as process:
            assert process.stdin
            assert process.stdout
            process.stdin.close()
            for line in process.stdout:
                print(line, end="", flush=True)
                lines.append(line)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, arguments)
        return "".join(lines)

    def python(self, *arguments: object) -> None:
        self.run(self.home / "python.exe", *arguments, WINEPATH=f"Z:{self.home};Z:{self.home}/Library/bin")

    def make_prefix(self) -> None:
        """A new Windows 10 with no Python. Qt must be installed in `home` already."""
        fresh(self.prefix)
        self.run("wineboot", "-i")
        self.run("winecfg", "-v", "win10")
        run("wineserver", "-w", **self.settings)
        system = self.prefix / "drive_c/windows/system32"
        self._supply_icu(system)
        _copy_over(self.home / "ucrtbase.dll", system)
        # Libraries written in Rust get their random numbers from a part of Windows that Wine 8 lacks.
        if not (system / "bcryptprimitives.dll").exists():
            self._forward(system / "bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})
        # Qt finds no screen with these.
        for profile in (system / "spool/drivers/color").glob("*.icm"):
            profile.unlink()

    def _supply_icu(self, system: Path) -> None:
        """Qt imports Windows' own icuuc.dll, which Wine lacks, so its functions are forwarded to conda's ICU."""
        qt = self.home / "Lib/site-packages/PySide6/Qt6Core.dll"
        imports = subprocess.run(["objdump", "-p", qt], capture_output=True, text=True, check=True).stdout
        functions = sorted(set(re.findall(r"\b(?:ucnv|UCNV)_\w+", imports)))
        self._forward(system / "icuuc.dll", {name: f"icuuc{ICU_VERSION}.{name}_{ICU_VERSION}" for name in functions})
        for library in ("icuuc", "icudt"):
            _copy_over(self.work / "icu/Library/bin" / f"{library}{ICU_VERSION}.dll", system)

    def _forward(self, library: Path, functions: dict[str, str]) -> None:
        """Make a library that only passes its functions on to others."""
        lines = [f"LIBRARY {library.name}", "EXPORTS", *(f"{name} = {target}" for name, target in functions.items())]
        (self.work / "forward.def").write_text("\n".join(lines) + "\n")
        run("ld", "-m", "i386pep", "--shared", "-e", "0", self.work / "forward.def", "-o", library)


def _copy_over(library: Path, folder: Path) -> None:
    """What is there goes first, so that the copy is not written through a link."""
    (folder / library.name).unlink(missing_ok=True)
    shutil.copy(library, folder)


@contextmanager
def under_wine(work: Path, prefix: str, user: str | None = None) -> Iterator[Wine]:
    """Installs Wine and a Windows Python if need be, and gives them a screen."""
    apt_install("wine", "wine64", "nsis", "binutils", "xvfb")
    for name, package in (("python", f"python={PYTHON_VERSION}"), ("icu", f"icu={ICU_VERSION}")):
        if not (work / name).exists():
            micromamba = need("micromamba", "see https://mamba.readthedocs.io/")
            run(micromamba, "create", "-qy", "-p", work / name, "--platform", "win-64", "-c", "conda-forge", package)
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24"], stdout=subprocess.PIPE, text=True
    ) as screen:
        assert screen.stdout
        display_number = screen.stdout.readline().strip()
        wine = Wine(work, prefix, display=f":{display_number}")
        if user:
            wine.settings["USER"] = user
        try:
            yield wine
        finally:
            subprocess.run(["wineserver", "-k"], env={**os.environ, **wine.settings}, check=False)
            screen.terminate()
