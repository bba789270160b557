import gc
import json
import os
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["RIMECLUSTER_LANGUAGE"] = "en"

import pytest
from hypothesis import HealthCheck, settings
from support.driver import Driver

from core.base.no_pandas import keep_pandas_out
from core.base.tasks import finish
from core.engine.methods.catalogue import METHODS
from core.engine.methods.warming import wait_for_kernels
from rimegui.cli.main import main

# The installers lack it, so nothing may come to need it. Tests that check against it start a process for that.
keep_pandas_out()

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile(
    "long", deadline=None, max_examples=3_000, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--walk-steps", type=int, default=150, help="steps of each random walk over the window")
    parser.addoption("--walk-seeds", default="0,1", help="the walks' seeds")


def pytest_collection_finish():
    """Spares every later collection of garbage the walk through the libraries and the tests themselves."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def compiled_kernels():
    finish(wait_for_kernels(*METHODS))


@pytest.fixture
def reference():
    """The folder of public data sets, which are not ours to copy."""
    folder = os.environ.get("RIMECLUSTER_DATA")
    if not folder:
        pytest.skip("Set RIMECLUSTER_DATA to the folder of public data sets.")
    return Path(folder)


@pytest.fixture
def command(capsys):
    """Runs a command that must succeed, and returns what it printed: parsed, if that is JSON."""

    def run(*arguments):
        assert main([str(argument) for argument in arguments]) == 0
        output = capsys.readouterr().out
        return json.loads(output) if "--json" in arguments else output

    return run


@pytest.fixture
def user(qtbot, tmp_path, monkeypatch):
    """Somebody at a new window, with settings and folders of their own."""
    monkeypatch.setenv("RIMECLUSTER_HOME", str(tmp_path / "data"))
    driver = Driver(qtbot, tmp_path, monkeypatch)
    yield driver
    driver.leave()
