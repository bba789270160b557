"""What every system's build does: install the locked versions, and freeze the application."""

import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST = ROOT / "dist"
VERSION: str = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]


def run(*command: object, **environment: str) -> None:
    print("+", *command, flush=True)
    subprocess.run([str(part) for part in command], check=True, cwd=ROOT, env={**os.environ, **environment})


def need(program: str, how: str) -> str:
    if not (found := shutil.which(program)):
        sys.exit(f"This needs {program}: {how}")
    return found


def uv(*arguments: object) -> None:
    if sys.platform == "linux":
        run(ROOT / "run", "uv", *arguments)
    else:
        run(need("uv", "see https://docs.astral.sh/uv/"), *arguments)


def apt_install(*packages: str) -> None:
    run(ROOT / "run", "apt", *packages)


def fresh(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def install_locked(work: Path, *target: object, groups: tuple[str, ...] = ("packaging",)) -> None:
    """Install the project's wheel and its locked dependencies. `target` tells `uv pip install` where."""
    chosen = [f"--group={group}" for group in groups]
    uv("export", "--quiet", "--locked", "--no-default-groups", *chosen, "--no-emit-project", "-o", work / "locked.txt")
    uv("build", "--quiet", "--wheel", "--out-dir", fresh(work / "wheel"))
    uv("pip", "install", "--quiet", *target, "-r", work / "locked.txt")
    uv("pip", "install", "--quiet", *target, "--no-deps", "--reinstall", *(work / "wheel").glob("*.whl"))


def native_python(work: Path) -> Callable[..., None]:
    uv("venv", "--quiet", "--clear", work / "env")
    install_locked(work, "--python", work / "env")
    return lambda *arguments: run(
        work / "env" / ("Scripts" if sys.platform == "win32" else "bin") / "python", *arguments
    )


def freeze(work: Path, python: Callable[..., None]) -> Path:
    """Returns the folder that holds the frozen application. The paths are relative, which suits Wine too."""
    here, there = HERE.relative_to(ROOT), work.relative_to(ROOT)
    python(here / "assets.py", fresh(work / "assets").relative_to(ROOT))
    places = "--distpath", there / "frozen", "--workpath", there / "pyinstaller"
    python(
        "-Pm",
        "PyInstaller",
        "--noconfirm",
        "--clean",
        "--log-level=WARN",
        *places,
        here / "rimecluster.spec",
        "--",
        there / "assets",
    )
    return work / "frozen"
