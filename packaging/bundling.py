"""What goes into the frozen application, and how it describes itself to each system."""

import re
from typing import Any

#: Libraries' optional extras, and the parts of Qt and Arrow that are not used.
EXCLUDED_MODULES = [
    *(
        "tkinter",
        "pandas",
        "matplotlib",
        "PIL",
        "IPython",
        "pytest",
        "setuptools",
        "pkg_resources",
        "OpenGL",
        "chardet.cli",
    ),
    *(
        "PySide6.QtNetwork",
        "PySide6.QtQml",
        "PySide6.QtQuick",
        "PySide6.QtSql",
        "PySide6.QtUiTools",
        "PySide6.QtDesigner",
    ),
    *(
        "pyarrow.flight",
        "pyarrow._flight",
        "pyarrow.substrait",
        "pyarrow._substrait",
        "pyarrow.tests",
        "pyarrow.gandiva",
    ),
    *("pyarrow._s3fs", "pyarrow._gcsfs", "pyarrow._azurefs", "pyarrow._hdfs"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "pyqtgraph.jupyter", "numba.np.ufunc.tbbpool", "numba.tests"),
]

_UNWANTED = re.compile(
    r"pyarrow/(include|includes|src|tests)/|arrow_(python_)?(flight|s3|gcs|azure)|\.(lib|pxd|pyx|pxi|pyi|h|hpp|cpp|a)$"
    r"|opengl32sw|Qt6?(Network|Qml\w*|Quick\w*|Pdf|VirtualKeyboard|EglFS\w*|EglFs\w*|Wayland\w*|WlShell\w*)\b"
    r"|/plugins/(tls|networkinformation|generic|egldeviceintegrations|xcbglintegrations|wayland[\w-]*)/"
    r"|q(vnc|eglfs|linuxfb|minimalegl|vkkhrdisplay|wayland[\w-]*|pdf|gtk3|direct2d)\.(so|dll|dylib)$"
    r"|/translations/(?!qtbase_zh_CN)|^(ucrtbase|api-ms-win-[\w-]+)\.dll$|^icu\w*\.dll$"
)


def is_wanted(destination: str) -> bool:
    return not _UNWANTED.search(destination.replace("\\", "/"))


def info_plist(version: str, extensions: tuple[str, ...]) -> dict[str, Any]:
    project = "org.rimecluster.project"
    return {
        "CFBundleExecutable": "rimegui",
        "CFBundleDisplayName": "RimeCluster",
        "CFBundleShortVersionString": version,
        "CFBundleVersion": version,
        "CFBundleLocalizations": ["en", "zh-Hans"],
        # PySide6's wheel says 13, but its binding libraries declare 15.
        "LSMinimumSystemVersion": "15.0",
        # PyInstaller sets this because one of the two programs is for the console.
        "LSBackgroundOnly": False,
        "NSHighResolutionCapable": True,
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "RimeCluster project",
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [project],
            },
            {
                "CFBundleTypeName": "Table",
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "Alternate",
                "CFBundleTypeExtensions": list(extensions),
            },
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": project,
                "UTTypeConformsTo": ["public.data"],
                "UTTypeTagSpecification": {"public.filename-extension": ["rime"]},
            }
        ],
    }


def windows_version(version: str, program: str) -> Any:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, version.split(".")), 0)
    facts = {
        "ProductName": "RimeCluster",
        "FileDescription": "RimeCluster",
        "ProductVersion": version,
        "FileVersion": version,
    }
    facts |= {"OriginalFilename": f"{program}.exe", "LegalCopyright": "The RimeCluster maintainers, MIT licence"}
    table = info.StringTable("040904B0", [info.StringStruct(*fact) for fact in facts.items()])
    parts = [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [1033, 1200])])]
    return info.VSVersionInfo(info.FixedFileInfo(filevers=numbers, prodvers=numbers), parts)
