"""A declared setting checks its own values."""

from dataclasses import dataclass

import pytest

from core import UserError
from core.base.params import Params, param
from core.base.text import Text

HELP = Text("Help")


@dataclass(frozen=True)
class Example(Params):
    count: int | None = param(3, Text("Count"), help=HELP, low=1, high=2_000, auto=Text("Auto"))
    share: float = param(0.5, Text("Share"), help=HELP, low=0.0, high=1.0)
    side: str = param("left", Text("Side"), help=HELP, choices={"left": Text("Left"), "right": Text("Right")})


@pytest.mark.parametrize("values", [{"count": 1}, {"count": 2_000}, {"count": None}, {"share": 1}, {"side": "right"}])
def test_the_ends_of_a_range_are_allowed(values):
    ((name, value),) = values.items()

    assert Example(**values).setting(name) == value


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"count": 0}, "Count must be a whole number from 1 to 2,000."),
        ({"count": 1.5}, "Count must be a whole number from 1 to 2,000."),
        ({"share": None}, "Share must be a number from 0 to 1."),
        ({"share": float("nan")}, "Share must be a number from 0 to 1."),
        ({"side": "up"}, "Side must be one of: left, right."),
    ],
)
def test_any_other_value_is_refused_with_what_is_allowed(values, message):
    with pytest.raises(UserError) as refusal:
        Example(**values)

    assert str(refusal.value) == message
