import pytest

from core.base.workers import Workers


@pytest.fixture
def workers():
    with Workers(2) as workers:
        yield workers
