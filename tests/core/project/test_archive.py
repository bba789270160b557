"""No position that a file gives may point outside what it indexes."""

import io
import zipfile

import numpy as np
import pytest

from core.project.archive import Packer, Unpacker


def positions_below_five(values):
    with zipfile.ZipFile(io.BytesIO(), "w") as archive:
        name = Packer(archive).array(np.array(values, np.int64))
        return Unpacker(archive).positions(name, np.int32, count=None, below=5)


def test_the_first_and_the_last_position_are_accepted():
    assert positions_below_five([4, 0]).tolist() == [4, 0]


@pytest.mark.parametrize("values", [[0, 5], [-1, 4], []])
def test_any_other_is_refused(values):
    with pytest.raises(ValueError, match="do not fit together"):
        positions_below_five(values)
