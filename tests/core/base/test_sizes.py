import pytest

from core.base.errors import UserError
from core.base.sizes import read_size


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ("80", 80),
        ("5%", 100),
        (" 5 % ", 100),
        ("５％", 100),
        ("2,5%", 50),
        (".5%", 10),
        ("1,200", 1_200),
        ("1 200", 1_200),
    ],
)
def test_a_size_is_read_as_it_is_typed(typed, rows):
    assert read_size(typed).of(2_000) == rows


@pytest.mark.parametrize("typed", ["", "-5", "five", "5%%", "nan", "1e999", "101%"])
def test_anything_else_is_refused(typed):
    with pytest.raises(UserError):
        read_size(typed)
