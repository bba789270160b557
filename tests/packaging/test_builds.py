"""The logic of the builds. The builds themselves are too slow for the tests."""

import plistlib
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

import core
from rimegui.app import FileOpener
from rimegui.dialogs.licences import licence_texts

ROOT = Path(__file__).parents[2]
IDENTITY = {"MACOS_SIGNING_IDENTITY": "Us"}
ACCOUNT = {"APPLE_ID": "a", "APPLE_TEAM_ID": "b", "APPLE_APP_PASSWORD": "c"}


@pytest.fixture
def module(monkeypatch):
    """Imports one of the scripts, which are not a package."""
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return import_module


@pytest.fixture
def mac_app(tmp_path):
    app = tmp_path / "RimeCluster.app"
    for name in ("MacOS/rimegui", "MacOS/rimecluster", "Frameworks/a.dylib", "Frameworks/Qt.framework/Qt"):
        code = app / "Contents" / name
        code.parent.mkdir(parents=True, exist_ok=True)
        code.write_bytes(b"\xcf\xfa\xed\xfe")
    (app / "Contents" / "Info.plist").write_text("<plist/>")
    return app


def test_there_is_one_version():
    assert tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"] == core.__version__


def test_an_installer_gets_a_checksum_beside_it(module, monkeypatch, tmp_path):
    installer = tmp_path / "a.tar.xz"
    installer.write_bytes(b"abc")
    monkeypatch.setattr(module("for_linux"), "build", lambda: installer)
    monkeypatch.setattr(sys, "argv", ["build", "linux"])

    status = module("building").main()

    # The first example of FIPS 180-2.
    digest = b"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    assert status == 0
    assert (tmp_path / "a.tar.xz.sha256").read_bytes() == digest + b"  a.tar.xz\n"


def test_a_command_that_fails_fails_the_check(module, monkeypatch):
    def check():
        raise subprocess.CalledProcessError(3, ["tar"])

    monkeypatch.setattr(module("for_linux"), "check", check)
    monkeypatch.setattr(sys, "argv", ["build", "linux", "check"])

    assert module("building").main() == 1


@pytest.mark.parametrize(
    "path",
    [
        "pyarrow/libarrow.so.2100",
        "PySide6/Qt/lib/libQt6Svg.so.6",
        "PySide6/Qt/lib/libicuuc.so.73",
        "PySide6/Qt/plugins/platforms/libqxcb.so",
        r"PySide6\plugins\platforms\qwindows.dll",
        "PySide6/Qt/translations/qtbase_zh_CN.qm",
        "core/engine/kernels/rows.py",
        "_duckdb.cpython-311-x86_64-linux-gnu.so",
        "duckdb-2.0.1.dist-info/METADATA",
    ],
)
def test_what_the_application_needs_is_bundled(module, path):
    assert module("bundling").is_wanted(path)


@pytest.mark.parametrize(
    "path",
    [
        r"pyarrow\include\arrow\README.md",
        "pyarrow/lib.pyx",
        "pyarrow/libarrow_flight.so.2100",
        "PySide6/Qt/lib/libQt6Quick.so.6",
        "PySide6/Qt/plugins/tls/libqopensslbackend.so",
        "PySide6/Qt/plugins/platforms/libqvnc.so",
        "PySide6/Qt/translations/qtbase_de.qm",
        "ucrtbase.dll",
        "icuuc.dll",
    ],
)
def test_what_nothing_uses_is_left_out(module, path):
    assert not module("bundling").is_wanted(path)


_STEPS_WITHOUT_MODULES = """
import sys

class LeftOut:
    def find_spec(self, name, *_):
        if name in sys.argv[1:]:
            raise ModuleNotFoundError(name, name=name)

sys.meta_path.insert(0, LeftOut())

from core.base.tasks import finish
from core.readers.reading import read_pasted
from core.steps.running import take_steps
from core.steps.steps import Compute, FormulaFilter, Measure, RollUp, Stepping

lines = finish(read_pasted("Who,Sales\\nAnn,1\\nAnn,2\\nBob,5\\nBob,-9"))
spend = RollUp(keys=("Who",), measures=(Measure("Spend", "sum([Double])"),))
steps = (FormulaFilter("[Sales] > 0"), Compute("Double", "2 * [Sales]"), spend)
print(finish(take_steps(lines, Stepping(steps=steps))).named["Spend"].values.tolist())
"""


def test_steps_need_none_of_the_modules_that_are_left_out(module):
    command = [sys.executable, "-c", _STEPS_WITHOUT_MODULES, *module("bundling").EXCLUDED_MODULES]

    ended = subprocess.run(command, capture_output=True, text=True, check=False)

    assert ended.stdout == "[6.0, 10.0]\n", ended.stderr


@pytest.mark.parametrize("package", ["duckdb", "sqlglot"])
def test_the_licences_of_what_the_steps_run_on_are_listed(package):
    assert f"===== {package}: LICENSE =====" in licence_texts()


def test_a_mac_application_is_signed_from_the_inside_out(module, mac_app):
    libraries, console, application, _ = module("for_macos").signing_commands(mac_app, IDENTITY)

    assert [part.name for part in libraries if isinstance(part, Path)] == ["Qt", "a.dylib", "Qt.framework"]
    assert console[-1].name == "rimecluster"
    assert application[-1] == mac_app


def test_a_signed_mac_application_is_hardened_and_may_still_compile_its_kernels(module, mac_app):
    libraries, _, application, _ = module("for_macos").signing_commands(mac_app, IDENTITY)

    entitlements = plistlib.loads(application[application.index("--entitlements") + 1].read_bytes())

    assert "runtime" in libraries
    assert entitlements["com.apple.security.cs.allow-unsigned-executable-memory"]


def test_without_an_identity_a_mac_application_is_signed_ad_hoc_and_not_hardened(module, mac_app):
    libraries, *_ = module("for_macos").signing_commands(mac_app, {})

    assert libraries[2:4] == ["--sign", "-"]
    assert "runtime" not in libraries


@pytest.mark.parametrize(
    ("secrets", "programs"),
    [
        (ACCOUNT, ["hdiutil create"]),
        (IDENTITY | {"APPLE_ID": "a"}, ["hdiutil create", "codesign --sign"]),
        (IDENTITY | ACCOUNT, ["hdiutil create", "codesign --sign", "xcrun notarytool", "xcrun stapler"]),
    ],
)
def test_a_disk_image_is_notarised_only_with_every_secret(module, secrets, programs):
    commands = module("for_macos").image_commands(Path("in"), Path("a.dmg"), secrets)

    assert [" ".join(command[:2]) for command in commands] == programs


def test_each_secret_goes_to_its_own_option(module):
    _, _, notarising, _ = module("for_macos").image_commands(Path("in"), Path("a.dmg"), IDENTITY | ACCOUNT)

    assert notarising[-6:] == ["--apple-id", "a", "--team-id", "b", "--password", "c"]


def test_a_mac_knows_projects_by_the_type_that_the_application_declares(module):
    plist = plistlib.loads(plistlib.dumps(module("bundling").info_plist("1.2.3", ("csv",))))

    (declared,) = plist["UTExportedTypeDeclarations"]

    assert plist["CFBundleDocumentTypes"][0]["LSItemContentTypes"] == [declared["UTTypeIdentifier"]]
    assert declared["UTTypeTagSpecification"] == {"public.filename-extension": ["rime"]}


def test_a_mac_opens_a_project_by_an_event(user):
    FileOpener(user.window)
    event = QFileOpenEvent(QUrl.fromLocalFile(ROOT / "tests/data/format-1/customers.rime"))

    QApplication.sendEvent(QApplication.instance(), event)
    user.wait()

    assert user.names[0] == "Regulars"


def test_the_uninstaller_names_each_file_and_removes_no_folder_with_contents(module, tmp_path):
    (tmp_path / "_internal").mkdir()
    (tmp_path / "_internal" / "a$b.dll").touch()

    commands = module("for_windows").removal_commands(tmp_path).splitlines()

    assert commands == [r'Delete "$INSTDIR\_internal\a$$b.dll"', r'RMDir "$INSTDIR\_internal"']
