"""What every system's build does: install the locked versions, and freeze the application."""

import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST = ROOT / "dist"
VERSION: str = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]

#: Runs the Python of the environment that is being frozen, with these arguments.
Python = Callable[..., None]


def run(*command: object, **environment: str) -> None:
    """Show a command and run it in the project's folder. It must succeed."""
    print("+", *command, flush=True)
    subprocess.run([str(part) for part in command], check=True, cwd=ROOT, env={**os.environ, **environment})


def need(program: str, how_to_get_it: str) -> str:
    path = shutil.which(program)
    if not path:
        sys.exit(f"This needs {program}: {how_to_get_it}")
    return path


def uv(*arguments: object) -> None:
    if sys.platform == "linux":
        run(ROOT / "run", "uv", *arguments)
    else:
        run(need("uv", "see https://docs.astral.sh/uv/"), *arguments)


def apt_install(*packages: str) -> None:
    run(ROOT / "run", "apt", *packages)


def fresh(folder: Path) -> Path:
    """Make the folder exist and be empty."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def export_locked(requirements: Path, groups: Sequence[str] = ("packaging",)) -> None:
    """Write the locked versions of the dependencies, and of these groups of tools, as a requirements file."""
    chosen = [f"--group={group}" for group in groups]
    uv("export", "--quiet", "--locked", "--no-default-groups", *chosen, "--no-emit-project", "-o", requirements)


def install_locked(work: Path, *target: object, groups: Sequence[str] = ("packaging",)) -> None:
    """Install the project's wheel and its locked dependencies. `target` tells `uv pip install` where."""
    requirements = work / "locked.txt"
    export_locked(requirements, groups)
    wheels = fresh(work / "wheel")
    uv("build", "--quiet", "--wheel", "--out-dir", wheels)
    uv("pip", "install", "--quiet", *target, "-r", requirements)
    uv("pip", "install", "--quiet", *target, "--no-deps", "--reinstall", *wheels.glob("*.whl"))


def native_python(work: Path) -> Python:
    """A new environment for this system, with the project installed."""
    environment = work / "env"
    uv("venv", "--quiet", "--clear", environment)
    install_locked(work, "--python", environment)
    programs = environment / ("Scripts" if sys.platform == "win32" else "bin")
    return partial(run, programs / "python")


def freeze(work: Path, python: Python) -> Path:
    """Returns the folder that holds the frozen application."""
    # Relative paths mean the same under Wine.
    scripts = HERE.relative_to(ROOT)
    output = work.relative_to(ROOT)
    fresh(work / "assets")
    python(scripts / "assets.py", output / "assets")
    # Without -P, the project's folder would come first on the path, and its sources be frozen instead of the wheel.
    pyinstaller = ["-Pm", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN"]
    places = ["--distpath", output / "frozen", "--workpath", output / "pyinstaller"]
    python(*pyinstaller, *places, scripts / "rimecluster.spec", "--", output / "assets")
    return work / "frozen"
