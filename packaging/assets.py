"""Makes the icons and the list of licences. It runs in the environment that is being frozen."""

import sys
import sysconfig
from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from rimegui.dialogs.licences import licence_texts
from rimegui.widgets.icons import ICONS

#: In pixels: the largest icon that any system asks for, and the one in Linux's menus.
LARGEST_ICON = 1024
MENU_ICON = 256


def write_icons(folder: Path) -> None:
    image = QImage(LARGEST_ICON, LARGEST_ICON, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICONS / "app.svg")).render(painter)
    picture = Image.frombytes("RGBA", (LARGEST_ICON, LARGEST_ICON), bytes(image.constBits()))
    picture.save(folder / "icon.ico")
    picture.save(folder / "icon.icns")
    picture.resize((MENU_ICON, MENU_ICON)).save(folder / "icon.png")


def write_licences(folder: Path) -> None:
    others = [f"===== {name} =====\n{path.read_text('utf-8')}" for name, path in _other_licences()]
    (folder / "licences.txt").write_text("\n\n".join([licence_texts(), *others]), "utf-8")


def _other_licences() -> list[tuple[str, Path]]:
    """Those of what is bundled without being a Python package."""
    licences = []
    # Where Python keeps its licence depends on the system.
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    candidates = [path for home in homes for path in sorted(home.glob("LICENSE*.txt"))]
    if candidates:
        licences.append(("Python", candidates[0]))
    for path in sorted((Path(__file__).parent / "licences").iterdir()):
        licences.append((f"Qt and PySide6: {path.stem}", path))
    return licences


if __name__ == "__main__":
    write_icons(Path(sys.argv[1]))
    write_licences(Path(sys.argv[1]))
