import pytest
from support.step_editor import open_log

from rimegui.state import step_drafts


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(step_drafts, "PAUSE_MS", 0)


@pytest.fixture
def with_log(user):
    return open_log(user)
