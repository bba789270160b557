"""An application in a drag-to-Applications disk image, for the processor of the Mac that builds it.

With MACOS_SIGNING_IDENTITY it is signed, and with APPLE_ID, APPLE_TEAM_ID and APPLE_APP_PASSWORD notarised too.
Otherwise it is signed ad hoc.
"""

import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from freezing import DIST, HERE, ROOT, VERSION, export_locked, freeze, fresh, native_python, run

WORK = ROOT / "build" / "macos"
IMAGE = DIST / f"RimeCluster-{VERSION}-macos-{platform.machine()}.dmg"
#: How a program or library begins: for one processor, or for several.
_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
Command = list[str | Path]


def _is_code(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) in _MACH_O


def signing_commands(app: Path, settings: Mapping[str, str]) -> list[Command]:
    """From the inside out, since a signature covers everything within."""
    identity = settings.get("MACOS_SIGNING_IDENTITY")
    if identity:
        sign: Command = ["codesign", "--force", "--sign", identity, "--options", "runtime", "--timestamp"]
    else:
        # Ad hoc, and without the hardened runtime, under which a program refuses libraries that were signed so.
        sign = ["codesign", "--force", "--sign", "-"]
    programs = app / "Contents" / "MacOS"
    libraries = [path for path in sorted(app.rglob("*")) if _is_code(path) and path.parent != programs]
    frameworks = [path for path in sorted(app.rglob("*.framework")) if not path.is_symlink()]
    entitled: Command = [*sign, "--entitlements", HERE / "macos" / "entitlements.plist"]
    return [
        [*sign, *libraries, *frameworks],
        [*entitled, programs / "rimecluster"],
        [*entitled, app],
        ["codesign", "--verify", "--strict", app],
    ]


def image_commands(contents: Path, image: Path, settings: Mapping[str, str]) -> list[Command]:
    """Make the disk image, and sign and notarise it as far as the settings allow."""
    commands: list[Command] = [
        ["hdiutil", "create", "-ov", "-volname", "RimeCluster", "-format", "ULMO", "-srcfolder", contents, image]
    ]
    identity = settings.get("MACOS_SIGNING_IDENTITY")
    if not identity:
        return commands
    commands.append(["codesign", "--sign", identity, "--timestamp", image])

    apple_id = settings.get("APPLE_ID")
    team = settings.get("APPLE_TEAM_ID")
    password = settings.get("APPLE_APP_PASSWORD")
    if apple_id and team and password:
        account = ["--apple-id", apple_id, "--team-id", team, "--password", password]
        commands.append(["xcrun", "notarytool", "submit", image, "--wait", *account])
        commands.append(["xcrun", "stapler", "staple", image])
    return commands


def build() -> Path:
    if sys.platform != "darwin":
        sys.exit(
            "The macOS application can only be built on a Mac. Here, `packaging/build macos check` resolves its wheels."
        )
    contents = fresh(WORK / "image")
    frozen = freeze(WORK, native_python(WORK))
    app = (frozen / "RimeCluster.app").rename(contents / "RimeCluster.app")
    (contents / "Applications").symlink_to("/Applications")
    DIST.mkdir(exist_ok=True)
    for command in (*signing_commands(app, os.environ), *image_commands(contents, IMAGE, os.environ)):
        # Neither shown nor put in an exception: one of them holds the password.
        if subprocess.run(command, check=False).returncode:
            sys.exit(f"{command[0]} {command[1]} failed.")
    return IMAGE


def check() -> None:
    """On a Mac, pass the self-test from the read-only image. Elsewhere, see that both processors have their wheels."""
    with tempfile.TemporaryDirectory(prefix="张 三 ") as scratch:
        if sys.platform == "darwin":
            _try_image(Path(scratch))
        else:
            _resolve_wheels(Path(scratch))


def _try_image(mount_point: Path) -> None:
    run("hdiutil", "attach", "-readonly", "-nobrowse", "-mountpoint", mount_point, IMAGE)
    try:
        run(mount_point / "RimeCluster.app/Contents/MacOS/rimecluster", "self-test")
    finally:
        run("hdiutil", "detach", "-force", mount_point)


def _resolve_wheels(scratch: Path) -> None:
    requirements = scratch / "locked.txt"
    export_locked(requirements)
    dry_run = [ROOT / "run", "uv", "pip", "install", "--quiet", "--dry-run", "--only-binary=:all:"]
    for processor in ("aarch64", "x86_64"):
        target = ["--python-platform", f"{processor}-apple-darwin", "--python-version", "3.12", "--target", scratch]
        run(*dry_run, *target, "-r", requirements, MACOSX_DEPLOYMENT_TARGET="15.0")
