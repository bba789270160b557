"""The logic of the builds. The builds themselves are too slow for the tests."""

import plistlib
import tomllib
from importlib import import_module
from pathlib import Path

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

import core
from rimegui.app import FileOpener

ROOT = Path(__file__).parents[2]


@pytest.fixture
def module(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return import_module


def test_there_is_one_version():
    assert tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"] == core.__version__


def test_a_mac_application_is_signed_from_the_inside_out(module, tmp_path):
    app = tmp_path / "RimeCluster.app"
    for name in ("MacOS/rimegui", "MacOS/rimecluster", "Frameworks/a.dylib", "Frameworks/Qt.framework/Qt"):
        (app / "Contents" / name).parent.mkdir(parents=True, exist_ok=True)
        (app / "Contents" / name).write_bytes(b"\xcf\xfa\xed\xfe")
    (app / "Contents" / "Info.plist").write_text("<plist/>")
    inner, console, outer, _ = module("for_macos").signing_commands(app, {"MACOS_SIGNING_IDENTITY": "Us"})
    assert {part.name for part in inner if isinstance(part, Path)} == {"a.dylib", "Qt", "Qt.framework"}
    assert (console[-1].name, outer[-1]) == ("rimecluster", app) and "runtime" in inner
    assert plistlib.loads(outer[-2].read_bytes())["com.apple.security.cs.allow-unsigned-executable-memory"]
    assert module("for_macos").signing_commands(app, {})[0][2:4] == ["--sign", "-"]


def test_a_disk_image_is_notarised_only_with_every_secret(module):
    def programs(**secrets):
        return [" ".join(x[:2]) for x in module("for_macos").image_commands(Path("in"), Path("a.dmg"), secrets)]

    assert programs(APPLE_ID="a") == ["hdiutil create"]
    assert programs(MACOS_SIGNING_IDENTITY="Us", APPLE_ID="a") == ["hdiutil create", "codesign --sign"]
    everything = programs(MACOS_SIGNING_IDENTITY="Us", APPLE_ID="a", APPLE_TEAM_ID="b", APPLE_APP_PASSWORD="c")
    assert everything[2:] == ["xcrun notarytool", "xcrun stapler"]


def test_a_mac_opens_projects_by_their_type_and_by_an_event(module, user):
    plist = plistlib.loads(plistlib.dumps(module("bundling").info_plist("1.2.3", ("csv",))))
    (declared,) = plist["UTExportedTypeDeclarations"]
    assert plist["CFBundleDocumentTypes"][0]["LSItemContentTypes"] == [declared["UTTypeIdentifier"]]
    FileOpener(user.window)
    QApplication.sendEvent(
        QApplication.instance(), QFileOpenEvent(QUrl.fromLocalFile(ROOT / "tests/data/format-1/customers.rime"))
    )
    user.wait()
    assert user.names[0] == "Regulars"


def test_the_uninstaller_names_each_file_and_removes_no_folder_with_contents(module, tmp_path):
    (tmp_path / "_internal").mkdir()
    (tmp_path / "_internal" / "a$b.dll").touch()
    commands = module("for_windows").removal_commands(tmp_path).splitlines()
    assert commands == [r'Delete "$INSTDIR\_internal\a$$b.dll"', r'RMDir "$INSTDIR\_internal"']
