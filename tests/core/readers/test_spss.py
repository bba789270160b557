"""An SPSS file takes far more memory to read than its size."""

from types import SimpleNamespace

import pytest
from support.tables import DATA, read

from core import UserError

SURVEY = DATA / "import" / "survey.sav"


def test_a_file_that_fits_in_memory_is_refused_if_its_cells_would_not(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=SURVEY.stat().st_size))

    with pytest.raises(UserError, match="of memory"):
        read(SURVEY)
