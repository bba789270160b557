"""What goes into the frozen application, and how it describes itself to each system."""

import re

#: The methods and sqlglot's dialects are found by name, and the readers' compiled parts import what no scan can see.
WHOLE_PACKAGES = ["core", "rimegui", "sqlglot", "pyreadstat", "narwhals"]

EXCLUDED_MODULES = [
    # Optional extras of the libraries.
    "tkinter",
    "pandas",
    "polars",
    "matplotlib",
    "PIL",
    "IPython",
    "pytest",
    "setuptools",
    "pkg_resources",
    "OpenGL",
    "fsspec",
    "chardet.cli",
    "pyqtgraph.examples",
    "pyqtgraph.opengl",
    "pyqtgraph.jupyter",
    "numba.np.ufunc.tbbpool",
    "numba.tests",
    # PyInstaller's hook for DuckDB collects all its modules, and the metadata that it asks for. These are not used.
    "duckdb.experimental",
    "duckdb.filesystem",
    "duckdb.polars_io",
    "duckdb.query_graph",
    # Parts of Qt that are not used.
    "PySide6.QtNetwork",
    "PySide6.QtQml",
    "PySide6.QtQuick",
    "PySide6.QtSql",
    "PySide6.QtUiTools",
    "PySide6.QtDesigner",
    # Parts of Arrow that are not used.
    "pyarrow.flight",
    "pyarrow._flight",
    "pyarrow.substrait",
    "pyarrow._substrait",
    "pyarrow.tests",
    "pyarrow.gandiva",
    "pyarrow._s3fs",
    "pyarrow._gcsfs",
    "pyarrow._azurefs",
    "pyarrow._hdfs",
]

#: Files that PyInstaller collects although nothing uses them, by their paths in the application.
_UNWANTED = (
    # What is needed only to compile against a library.
    r"pyarrow/(include|includes|src|tests)/",
    r"\.(lib|pxd|pyx|pxi|pyi|h|hpp|cpp|a)$",
    # Arrow's networking.
    r"arrow_(python_)?(flight|s3|gcs|azure)",
    # Qt's other libraries, with their plugins, and its translations into other languages.
    r"opengl32sw",
    r"Qt6?(Network|Qml\w*|Quick\w*|Pdf|VirtualKeyboard|EglFS\w*|EglFs\w*|Wayland\w*|WlShell\w*)\b",
    r"/plugins/(tls|networkinformation|generic|egldeviceintegrations|xcbglintegrations|wayland[\w-]*)/",
    r"q(vnc|eglfs|linuxfb|minimalegl|vkkhrdisplay|wayland[\w-]*|pdf|gtk3|direct2d)\.(so|dll|dylib)$",
    r"/translations/(?!qtbase_zh_CN)",
    # What Windows has of its own.
    r"^(ucrtbase|api-ms-win-[\w-]+)\.dll$",
    r"^icu\w*\.dll$",
)

#: How Windows numbers American English and the Unicode code page.
_ENGLISH = 0x0409
_UNICODE = 0x04B0


def is_wanted(destination: str) -> bool:
    path = destination.replace("\\", "/")
    return not any(re.search(pattern, path) for pattern in _UNWANTED)


def info_plist(version: str, extensions: tuple[str, ...]) -> dict[str, object]:
    """What macOS is told: the application owns projects, and can also open tables with these extensions."""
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


def windows_version(version: str, program: str) -> object:
    """What Windows shows among a program's properties."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, version.split(".")), 0)
    facts = {
        "ProductName": "RimeCluster",
        "FileDescription": "RimeCluster",
        "ProductVersion": version,
        "FileVersion": version,
        "OriginalFilename": f"{program}.exe",
        "LegalCopyright": "The RimeCluster maintainers, MIT licence",
    }
    strings = [info.StringStruct(name, value) for name, value in facts.items()]
    texts = info.StringFileInfo([info.StringTable(f"{_ENGLISH:04X}{_UNICODE:04X}", strings)])
    languages = info.VarFileInfo([info.VarStruct("Translation", [_ENGLISH, _UNICODE])])
    return info.VSVersionInfo(info.FixedFileInfo(filevers=numbers, prodvers=numbers), [texts, languages])
