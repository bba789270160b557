"""Makes the icons and the list of licences. It runs in the environment that is being frozen."""

import sys
import sysconfig
from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from rimegui.dialogs.licences import licence_texts
from rimegui.widgets.icons import ICONS


def other_licences() -> list[tuple[str, Path]]:
    """Those of what is bundled without being a Python package."""
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    python = [path for home in homes for path in sorted(home.glob("LICENSE*.txt"))][:1]
    kept = sorted((Path(__file__).parent / "licences").iterdir())
    return [*(("Python", path) for path in python), *((f"Qt and PySide6: {path.stem}", path) for path in kept)]


def main(folder: Path) -> None:
    image = QImage(1024, 1024, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICONS / "app.svg")).render(painter)
    picture = Image.frombytes("RGBA", (1024, 1024), bytes(image.constBits()))
    picture.save(folder / "icon.ico")
    picture.save(folder / "icon.icns")
    picture.resize((256, 256)).save(folder / "icon.png")
    texts = [f"===== {name} =====\n{path.read_text('utf-8')}" for name, path in other_licences()]
    (folder / "licences.txt").write_text("\n\n".join([licence_texts(), *texts]), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
