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
UNINSTALL_SECONDS = 120
_CLASSES = r"HKCU\Software\Classes"

#: Runs a Windows command, which must succeed, and returns its output.
Start = Callable[..., str]


def build() -> Path:
    WORK.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        makensis = _installed_makensis()
        frozen = freeze(WORK, native_python(WORK))
        _write_installer(frozen / "RimeCluster", makensis, target="x86-unicode")
    else:
        frozen = _freeze_under_wine()
        # A 64-bit installer, since there is no 32-bit Wine to try one under.
        _write_installer(frozen / "RimeCluster", "makensis", target="amd64-unicode")
    if INSTALLER.stat().st_size > MOST_BYTES:
        sys.exit(f"{INSTALLER.name} is over 150 MiB.")
    return INSTALLER


def _installed_makensis() -> str:
    usual_folder = rf"{os.environ['PROGRAMFILES(X86)']}\NSIS"
    return shutil.which("makensis", path=usual_folder) or need("makensis", "winget install NSIS.NSIS")


def _freeze_under_wine() -> Path:
    with under_wine(WORK, "building") as wine:
        install_locked(WORK, *wine.pip_target)
        wine.make_prefix()
        return freeze(WORK, wine.python)


def _write_installer(folder: Path, makensis: str, target: str) -> None:
    removal = WORK / "remove.nsh"
    removal.write_text(removal_commands(folder), "utf-8-sig")
    DIST.mkdir(exist_ok=True)
    variables = {
        "VERSION": VERSION,
        "TARGET": target,
        "FILES": folder / "*",
        "REMOVE": removal,
        "OUTPUT": INSTALLER,
        "ICON": WORK / "assets" / "icon.ico",
    }
    definitions = [f"-D{name}={value}" for name, value in variables.items()]
    run(makensis, "-V2", "-INPUTCHARSET", "UTF8", *definitions, HERE / "windows" / "installer.nsi")


def removal_commands(folder: Path) -> str:
    """Every installed file by name, and folders only once empty, so that nothing of the user's can go with them."""
    lines = []
    for path in sorted(folder.rglob("*"), key=lambda path: path.parts, reverse=True):
        name = str(PureWindowsPath(path.relative_to(folder))).replace("$", "$$")
        command = "RMDir" if path.is_dir() else "Delete"
        lines.append(f'{command} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def check() -> None:
    """Install, pass the self-test, install over that, and uninstall. Under Wine, pass the test suite too."""
    if sys.platform == "win32":
        _try_installer(_start_natively, Path(os.environ["LOCALAPPDATA"]))
        return
    with under_wine(WORK, "用户 machine", user="张 三") as wine:
        wine.make_prefix()
        (home,) = (path for path in (wine.prefix / "drive_c" / "users").iterdir() if path.name != "Public")
        _try_installer(wine.run, home / "AppData" / "Local")
        install_locked(WORK, *wine.pip_target, groups=("packaging", "dev"))
        wine.python("-m", "pytest", "-q", "-p", "no:cacheprovider")


def _start_natively(*command: object) -> str:
    arguments = [str(part) for part in command]
    return subprocess.run(arguments, check=True, stdout=subprocess.PIPE, text=True, errors="replace").stdout


def _try_installer(start: Start, local_app_data: Path) -> None:
    folder = local_app_data / "Programs" / "RimeCluster"

    def installed() -> set[Path]:
        return {path for path in folder.rglob("*") if path.is_file()}

    def shortcuts() -> list[Path]:
        return list((local_app_data.parent / "Roaming" / "Microsoft").rglob("RimeCluster.lnk"))

    start(INSTALLER, "/S")
    our_files = installed()
    assert "rimegui.exe" in start("reg", "query", rf"{_CLASSES}\RimeCluster.Project\shell\open\command")
    assert shortcuts()

    screenshot = (WORK / "run.png").relative_to(ROOT)
    assert "self-test passed" in start(folder / "rimecluster.exe", "self-test", "--screenshot", screenshot)
    assert installed() == our_files, "The application wrote into its own folder."

    users_file = folder / "my work.rime"
    users_file.write_text("precious")
    (folder / "_internal" / "from an older version.dll").touch()
    start(INSTALLER, "/S")
    assert installed() == our_files | {users_file}, "Installing over the old version left stale files."

    _uninstall(start, folder / "uninstall.exe")
    assert installed() == {users_file}
    assert not shortcuts()
    assert "RimeCluster.Project" not in start("reg", "query", _CLASSES)
    shutil.rmtree(folder)


def _uninstall(start: Start, uninstaller: Path) -> None:
    """The uninstaller hands over to a copy of itself and returns at once. It deletes itself last."""
    start(uninstaller, "/S")
    deadline = time.monotonic() + UNINSTALL_SECONDS
    while uninstaller.exists() and time.monotonic() < deadline:
        time.sleep(0.5)
