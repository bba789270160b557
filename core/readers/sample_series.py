"""A made-up table of monthly sales, in which products of every size share a few seasons."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


class _Season(NamedTuple):
    products: int
    department: str
    #: In each month.
    sales: tuple[int, ...]


_SEASONS = (
    _Season(90, "Grocery", (10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10)),
    _Season(70, "Garden", (4, 4, 6, 10, 15, 20, 23, 17, 9, 5, 4, 3)),
    _Season(60, "Toys", (6, 6, 6, 6, 6, 6, 6, 7, 8, 12, 19, 32)),
    _Season(45, "Electronics", (3, 4, 6, 7, 8, 9, 11, 12, 13, 14, 16, 17)),
    _Season(35, "Clothing", (18, 16, 15, 13, 12, 11, 9, 8, 6, 5, 4, 3)),
)
#: The share of products that are in another department than their season's.
_ELSEWHERE = 0.3


def monthly_sales() -> Iterator[Sequence[object]]:
    rng = np.random.default_rng(11)
    departments = [season.department for season in _SEASONS]
    seasons = [season for season in _SEASONS for _ in range(season.products)]
    yield ["Product", "Department", *_MONTHS]
    for number, place in enumerate(rng.permutation(len(seasons)), 1):
        season = seasons[place]
        department = rng.choice(departments) if rng.random() < _ELSEWHERE else season.department
        size = rng.lognormal(3, 1)
        sold = rng.poisson(size * np.array(season.sales) * rng.lognormal(0, 0.12, len(_MONTHS)))
        yield [f"P-{number:03}", department, *sold.tolist()]
