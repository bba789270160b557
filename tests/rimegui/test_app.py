"""Starting the window, in a process of its own."""

import json
import os
import subprocess
import sys

import pytest

#: Stands in for the event loop. On the way it does what macOS does with the arguments that Qt was not given.
SCRIPT = """
import json, sys
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from rimegui import app
from rimegui.files.opening import Opener

def launch(application):
    if sys.platform == "darwin":
        for name in sys.argv:
            if name not in application.arguments():
                application.sendEvent(application, QFileOpenEvent(QUrl.fromLocalFile(name)))
    print(json.dumps({"opened": opened, "is_mirrored": application.isRightToLeft()}))
    return 0

opened = []
Opener.open_path = lambda opener, path: opened.append(str(path))
QApplication.exec = launch
import rimegui.window.errors, rimegui.window.warming
sys.platform = sys.argv.pop(1)
sys.exit(app.main())
"""


@pytest.fixture
def start(tmp_path):
    script = tmp_path / "main.py"
    script.write_text(SCRIPT)

    def run(platform, *arguments):
        command = [sys.executable, script, platform, *arguments]
        environment = {**os.environ, "RIMECLUSTER_HOME": str(tmp_path)}
        return json.loads(subprocess.run(command, capture_output=True, check=True, env=environment).stdout)

    return run


def test_on_a_mac_a_file_that_is_named_is_opened_once_and_the_script_not_at_all(start):
    assert start("darwin", "地区 data.csv")["opened"] == ["地区 data.csv"]


def test_a_file_whose_name_is_one_of_qt_s_options_is_just_a_file(start):
    assert start("linux", "--", "-reverse") == {"opened": ["-reverse"], "is_mirrored": False}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has such names")
def test_a_file_whose_name_is_not_unicode_does_not_crash_qt(start):
    name = os.fsdecode(b"caf\xe9.csv")

    assert start("linux", name)["opened"] == [name]
