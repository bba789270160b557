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

from freezing import DIST, HERE, ROOT, VERSION, freeze, fresh, native_python, run, uv

WORK = ROOT / "build" / "macos"
IMAGE = DIST / f"RimeCluster-{VERSION}-macos-{platform.machine()}.dmg"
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
    # Under the hardened runtime, a program refuses libraries that were signed ad hoc.
    sign: Command = [
        "codesign",
        "--force",
        "--sign",
        *([identity, "--options", "runtime", "--timestamp"] if identity else ["-"]),
    ]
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
    commands: list[Command] = [
        ["hdiutil", "create", "-ov", "-volname", "RimeCluster", "-format", "ULMO", "-srcfolder", contents, image]
    ]
    identity, *account = (
        settings.get(name, "") for name in ("MACOS_SIGNING_IDENTITY", "APPLE_ID", "APPLE_TEAM_ID", "APPLE_APP_PASSWORD")
    )
    if identity:
        commands.append(["codesign", "--sign", identity, "--timestamp", image])
    if identity and all(account):
        options = [
            part for pair in zip(("--apple-id", "--team-id", "--password"), account, strict=True) for part in pair
        ]
        commands += [
            ["xcrun", "notarytool", "submit", image, "--wait", *options],
            ["xcrun", "stapler", "staple", image],
        ]
    return commands


def build() -> Path:
    if sys.platform != "darwin":
        sys.exit(
            "The macOS application can only be built on a Mac. Here, `packaging/build macos check` resolves its wheels."
        )
    contents = fresh(WORK / "image")
    app = (freeze(WORK, native_python(WORK)) / "RimeCluster.app").rename(contents / "RimeCluster.app")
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
            run("hdiutil", "attach", "-readonly", "-nobrowse", "-mountpoint", scratch, IMAGE)
            try:
                run(Path(scratch, "RimeCluster.app/Contents/MacOS/rimecluster"), "self-test")
            finally:
                run("hdiutil", "detach", "-force", scratch)
            return
        locked = Path(scratch, "locked.txt")
        uv(
            "export",
            "--quiet",
            "--locked",
            "--no-default-groups",
            "--group=packaging",
            "--no-emit-project",
            "-o",
            locked,
        )
        for processor in ("aarch64", "x86_64"):
            target = "--python-platform", f"{processor}-apple-darwin", "--python-version", "3.12", "--target", scratch
            run(
                ROOT / "run",
                "uv",
                "pip",
                "install",
                "--quiet",
                "--dry-run",
                "--only-binary=:all:",
                *target,
                "-r",
                locked,
                MACOSX_DEPLOYMENT_TARGET="15.0",
            )
