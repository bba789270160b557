"""Windows that have come some way already, and jobs that wait for the test."""

from contextlib import contextmanager

import pytest
from support.driver import Driver
from support.holding import Hold
from support.order_log import PER_CUSTOMER, order_log
from support.shops import SHOPS
from support.stepping_window import give_steps
from support.tables import sample_rows, write_csv

from rimegui.files import opening
from rimegui.state import app_state, explainer, saves, stepper


@pytest.fixture
def with_shops(user):
    """The twelve shops, just opened."""
    user.drop(write_csv(user.folder / "shops.csv", SHOPS))
    return user


@pytest.fixture
def three_clusters(with_shops):
    """The shops, unscaled, in their three groups. Three edits can be undone: the scaling, K and the run."""
    with_shops.set("scale", "None")
    with_shops.run(3)
    return with_shops


@pytest.fixture
def january(user):
    """The first 700 customers, clustered with every default."""
    user.drop(write_csv(user.folder / "january.csv", sample_rows("customers")[:701]))
    user.run()
    return user


@pytest.fixture
def with_log(user):
    """The order log, just opened."""
    user.drop(write_csv(user.folder / "orders.csv", order_log()))
    return user


@pytest.fixture
def segments(with_log):
    """The log's sixty customers, in their three kinds. The roll-up, K and the run can be undone."""
    give_steps(with_log, PER_CUSTOMER)
    with_log.run(3)
    return with_log


@pytest.fixture
def second_window(user, qtbot, monkeypatch):
    """Opens another window with the same settings and folders. While it is open, it is the one that answers."""

    @contextmanager
    def opened():
        with monkeypatch.context() as patch:
            second = Driver(qtbot, user.folder, patch)
            try:
                yield second
            finally:
                second.leave()
        user.focus()

    return opened


@pytest.fixture
def hold_runs(monkeypatch):
    return lambda: Hold(monkeypatch, app_state, "find_clusters")


@pytest.fixture
def hold_rebuilds(monkeypatch):
    return lambda: Hold(monkeypatch, explainer, "explain_again")


@pytest.fixture
def hold_saving(monkeypatch):
    return lambda: Hold(monkeypatch, saves, "save_project")


@pytest.fixture
def hold_loading(monkeypatch):
    return lambda: Hold(monkeypatch, opening, "open_table")


@pytest.fixture
def hold_steps(monkeypatch):
    return lambda: Hold(monkeypatch, stepper, "with_steps")
