# One folder with two programs, rimegui and rimecluster, for every system. packaging/build runs this.
import glob
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
import bundling

from core import __version__
from core.readers.reading import EXTENSIONS

assets = Path(sys.argv[1]).resolve()
binaries = []
data = [*collect_data_files("resources"), (str(assets / "licences.txt"), "resources")]
data += collect_data_files("sklearn.datasets", includes=["**/iris.*", "**/wine_data.*"])
if sys.platform == "linux":
    # PyInstaller leaves these to the system, and a bare one has none. Nothing is drawn with OpenGL, but Qt links to it.
    for name in ("EGL.so.1", "GL.so.1", "GLX.so.0", "GLdispatch.so.0", "xcb.so.1"):
        binaries += [(path, ".") for path in glob.glob(f"/usr/lib/*/lib{name}")]
    for font in ("dejavu/DejaVuSans.ttf", "dejavu/DejaVuSans-Bold.ttf", "wqy/wqy-microhei.ttc"):
        data.append((f"/usr/share/fonts/truetype/{font}", "resources/fonts"))

analysis = Analysis(
    [str(Path(SPECPATH, "entry.py"))],
    binaries=binaries,
    datas=data,
    hiddenimports=[name for package in bundling.WHOLE_PACKAGES for name in collect_submodules(package)],
    excludes=bundling.EXCLUDED_MODULES,
    # numba keys its cache by source file.
    module_collection_mode={"core.engine.kernels": "py"},
)
archive = PYZ(analysis.pure)
windows = sys.platform == "win32"
programs = [
    EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=name == "rimecluster",
        upx=False,
        icon=str(assets / "icon.ico") if windows else None,
        version=bundling.windows_version(__version__, name) if windows else None,
    )
    for name in ("rimegui", "rimecluster")
]
kept = [entry for entry in (*analysis.binaries, *analysis.datas) if bundling.is_wanted(entry[0])]
folder = COLLECT(*programs, kept, name="RimeCluster", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="RimeCluster.app",
        icon=str(assets / "icon.icns"),
        bundle_identifier="org.rimecluster.RimeCluster",
        info_plist=bundling.info_plist(__version__, EXTENSIONS),
    )
