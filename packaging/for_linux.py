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
    owned_by_root = ["--owner=0", "--group=0"]
    run("tar", *owned_by_root, "-cJf", ARCHIVE, "-C", folder.parent, folder.name, XZ_OPT="-T0 -3")
    return ARCHIVE


def _add_system_licences(bundle: Path) -> None:
    """Those of the system's libraries and fonts that were copied in."""
    copied = [*bundle.glob("lib*.so*"), *(bundle / "resources" / "fonts").iterdir()]
    packages = _packages_with([path.name for path in copied if not path.is_symlink()])
    with (bundle / "resources" / "licences.txt").open("a", encoding="utf-8") as licences:
        for package in packages:
            notice = Path("/usr/share/doc", package, "copyright")
            if notice.exists():
                licences.write(f"\n\n===== {package} =====\n{notice.read_text('utf-8', 'replace')}")


def _packages_with(file_names: list[str]) -> list[str]:
    # dpkg fails if any file is in no package, as those from wheels are, but it still lists the others.
    patterns = [f"*/{name}" for name in file_names]
    listing = subprocess.run(["dpkg", "-S", *patterns], capture_output=True, text=True, check=False).stdout
    return sorted({line.partition(":")[0] for line in listing.splitlines()})


def check() -> None:
    """Unpack under an awkward name, add it to the menu, pass the self-test, and remove it from the menu."""
    apt_install("xvfb", "xauth", "desktop-file-utils")
    with tempfile.TemporaryDirectory(prefix="张 三 ") as scratch:
        home = Path(scratch)
        folder = home / "RimeCluster"
        menu = home / "data" / "applications"
        environment = {"HOME": scratch, "XDG_DATA_HOME": str(home / "data"), "XDG_CACHE_HOME": str(home / "cache")}
        on_a_screen = ["xvfb-run", "-a", "-s", "-screen 0 1440x900x24"]
        run("tar", "-xf", ARCHIVE, "-C", home)
        run(folder / "install", **environment)
        run("desktop-file-validate", menu / "rimecluster.desktop")
        run(*on_a_screen, folder / "rimecluster", "self-test", "--screenshot", WORK / "run.png", **environment)
        run(folder / "install", "--remove", **environment)
        assert not list(menu.glob("*.desktop"))
