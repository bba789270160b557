"""A per-user NSIS installer. It is built natively on Windows, and through Wine on Linux."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from freezing import DIST, HERE, ROOT, VERSION, freeze, install_locked, native_python, need, run
from wine import under_wine

WORK = ROOT / "build" / "windows"
INSTALLER = DIST / f"RimeCluster-{VERSION}-windows-x64-setup.exe"
MOST_BYTES = 150 * 2**20


def build() -> Path:
    WORK.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        makensis = shutil.which("makensis", path=rf"{os.environ['PROGRAMFILES(X86)']}\NSIS") or need(
            "makensis", "winget install NSIS.NSIS"
        )
        frozen, target = freeze(WORK, native_python(WORK)), "x86-unicode"
    else:
        with under_wine(WORK, "building") as wine:
            install_locked(WORK, *wine.pip_target)
            wine.make_prefix()
            # There is no 32-bit Wine to try it under.
            frozen, makensis, target = freeze(WORK, wine.python), "makensis", "amd64-unicode"
    folder = frozen / "RimeCluster"
    (WORK / "remove.nsh").write_text(removal_commands(folder), "utf-8-sig")
    DIST.mkdir(exist_ok=True)
    names = {
        "VERSION": VERSION,
        "TARGET": target,
        "FILES": folder / "*",
        "REMOVE": WORK / "remove.nsh",
        "OUTPUT": INSTALLER,
    }
    names |= {"ICON": WORK / "assets" / "icon.ico"}
    run(
        makensis,
        "-V2",
        "-INPUTCHARSET",
        "UTF8",
        *(f"-D{name}={value}" for name, value in names.items()),
        HERE / "windows" / "installer.nsi",
    )
    if INSTALLER.stat().st_size > MOST_BYTES:
        sys.exit(f"{INSTALLER.name} is over 150 MiB.")
    return INSTALLER


def removal_commands(folder: Path) -> str:
    """Every installed file by name, and folders only once empty, so that nothing of the user's can go with them."""
    lines = []
    for path in sorted(folder.rglob("*"), key=lambda path: path.parts, reverse=True):
        name = str(PureWindowsPath(path.relative_to(folder))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def check() -> None:
    """Install, pass the self-test, install over that, and uninstall. Under Wine, pass the test suite too."""
    if sys.platform == "win32":

        def start(*command: object) -> str:
            return subprocess.run(
                [str(part) for part in command], check=True, stdout=subprocess.PIPE, text=True, errors="replace"
            ).stdout

        return _try_installer(start, Path(os.environ["LOCALAPPDATA"]))
    with under_wine(WORK, "用户 machine", user="张 三") as wine:
        wine.make_prefix()
        (home,) = (path for path in (wine.prefix / "drive_c" / "users").iterdir() if path.name != "Public")
        _try_installer(wine.run, home / "AppData" / "Local")
        install_locked(WORK, *wine.pip_target, groups=("packaging", "dev"))
        wine.python("-m", "pytest", "-q", "-p", "no:cacheprovider")


def _try_installer(start: Callable[..., str], local: Path) -> None:
    folder, key = local / "Programs" / "RimeCluster", r"HKCU\Software\Classes\RimeCluster.Project\shell\open\command"

    def installed() -> set[Path]:
        return {path for path in folder.rglob("*") if path.is_file()}

    def shortcuts() -> list[Path]:
        return list((local.parent / "Roaming" / "Microsoft").rglob("RimeCluster.lnk"))

    start(INSTALLER, "/S")
    first = installed()
    assert "rimegui.exe" in start("reg", "query", key) and shortcuts()
    assert "self-test passed" in start(
        folder / "rimecluster.exe", "self-test", "--screenshot", (WORK / "run.png").relative_to(ROOT)
    )
    assert installed() == first, "The application wrote into its own folder."

    own = folder / "my work.rime"
    own.write_text("precious")
    (folder / "_internal" / "from an older version.dll").touch()
    start(INSTALLER, "/S")
    assert installed() == first | {own}, "Installing over the old version left stale files."

    # The uninstaller hands over to a copy of itself and returns at once. It deletes itself last.
    start(folder / "uninstall.exe", "/S")
    deadline = time.monotonic() + 120
    while (folder / "uninstall.exe").exists() and time.monotonic() < deadline:
        time.sleep(0.5)
    assert installed() == {own} and not shortcuts()
    assert "RimeCluster.Project" not in start("reg", "query", r"HKCU\Software\Classes")
    shutil.rmtree(folder)
