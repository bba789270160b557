"""An archive that runs on a bare Debian 12. Build it on the oldest system that it should run on."""

import platform
import shutil
import subprocess
import tempfile
from pathlib import Path

from freezing import DIST, HERE, ROOT, VERSION, apt_install, freeze, native_python, run

WORK = ROOT / "build" / "linux"
ARCHIVE = DIST / f"RimeCluster-{VERSION}-linux-{platform.machine()}.tar.xz"


def build() -> Path:
    apt_install("binutils", "xz-utils")
    WORK.mkdir(parents=True, exist_ok=True)
    folder = freeze(WORK, native_python(WORK)) / "RimeCluster"
    for file in (*(HERE / "linux").iterdir(), ROOT / "LICENSE"):
        shutil.copy(file, folder)
    shutil.copy(WORK / "assets" / "icon.png", folder / "rimecluster.png")
    _add_system_licences(folder / "_internal")
    DIST.mkdir(exist_ok=True)
    run("tar", "--owner=0", "--group=0", "-cJf", ARCHIVE, "-C", folder.parent, folder.name, XZ_OPT="-T0 -3")
    return ARCHIVE


def _add_system_licences(bundle: Path) -> None:
    """Those of the system's libraries and fonts that were copied in."""
    names = [
        path.name
        for path in (*bundle.glob("lib*.so*"), *(bundle / "resources" / "fonts").iterdir())
        if not path.is_symlink()
    ]
    owners = subprocess.run(
        ["dpkg", "-S", *(f"*/{name}" for name in names)], capture_output=True, text=True, check=False
    )
    with (bundle / "resources" / "licences.txt").open("a", encoding="utf-8") as licences:
        for package in sorted({line.partition(":")[0] for line in owners.stdout.splitlines()}):
            if (notice := Path("/usr/share/doc", package, "copyright")).exists():
                licences.write(f"\n\n===== {package} =====\n{notice.read_text('utf-8', 'replace')}")


def check() -> None:
    """Unpack under an awkward name, add it to the menu, pass the self-test, and remove it from the menu."""
    apt_install("xvfb", "xauth", "desktop-file-utils")
    with tempfile.TemporaryDirectory(prefix="张 三 ") as scratch:
        home, folder = Path(scratch), Path(scratch, "RimeCluster")
        settings = {"HOME": scratch, "XDG_DATA_HOME": str(home / "data"), "XDG_CACHE_HOME": str(home / "cache")}
        run("tar", "-xf", ARCHIVE, "-C", home)
        run(folder / "install", **settings)
        run("desktop-file-validate", home / "data" / "applications" / "rimecluster.desktop")
        run(
            "xvfb-run",
            "-a",
            "-s",
            "-screen 0 1440x900x24",
            folder / "rimecluster",
            "self-test",
            "--screenshot",
            WORK / "run.png",
            **settings,
        )
        run(folder / "install", "--remove", **settings)
        assert not list((home / "data" / "applications").glob("*.desktop"))
