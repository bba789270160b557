"""Tables to try the application on. Two come with scikit-learn, and the others are generated."""

import csv
import datetime
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core.base.tasks import Task
from core.base.text import Text
from core.readers.raw import reading
from core.readers.reading import read_pasted
from core.readers.sample_orders import order_log
from core.readers.sample_series import monthly_sales
from core.table.table import Table

#: The column names, and then each row.
Rows = Iterable[Sequence[object]]


@dataclass(frozen=True)
class Sample:
    title: Text
    summary: Text
    rows: Callable[[], Rows]


@dataclass(frozen=True)
class _Segment:
    """One kind of made-up customer: its share of them all, and its typical values."""

    share: float
    age: float
    income: float
    orders: float
    basket: float
    days_since_order: float
    online_chance: float


_SEGMENTS = (
    _Segment(share=0.34, age=26, income=31_000, orders=22, basket=24, days_since_order=12, online_chance=0.9),
    _Segment(share=0.18, age=44, income=96_000, orders=14, basket=135, days_since_order=20, online_chance=0.5),
    _Segment(share=0.26, age=66, income=40_000, orders=8, basket=48, days_since_order=30, online_chance=0.1),
    _Segment(share=0.22, age=39, income=52_000, orders=2, basket=40, days_since_order=240, online_chance=0.5),
)
_CUSTOMERS = 1_200
_BLANK_INCOME_CHANCE = 0.03


def _from_scikit_learn(loader: str) -> Rows:
    import sklearn.datasets

    dataset = getattr(sklearn.datasets, loader)()
    yield [*dataset.feature_names, "class"]
    for values, target in zip(dataset.data.tolist(), dataset.target, strict=True):
        yield [*(f"{value:g}" for value in values), dataset.target_names[target]]


def _gaussian_groups(
    centres: np.ndarray, sizes: Sequence[int], spreads: Sequence[float], rng: np.random.Generator
) -> Rows:
    yield ["x", "y", "class"]
    for group in rng.permutation(np.repeat(np.arange(len(sizes)), sizes)):
        yield [*rng.normal(centres[group], spreads[group]).round(3), f"Group {group + 1}"]


def _three_groups() -> Rows:
    centres = np.array([[0, 0], [6, 1], [2.5, 6]])
    return _gaussian_groups(centres, sizes=[200, 150, 100], spreads=[1, 0.9, 0.8], rng=np.random.default_rng(1))


def _uneven_groups() -> Rows:
    rng = np.random.default_rng(4)
    # Four rows of four, every other one shifted by half a place.
    lattice = np.array([[x + y % 2 / 2, y] for x in range(4) for y in range(4)])
    centres = lattice * 10 + rng.uniform(-1.2, 1.2, lattice.shape)
    sizes = rng.permutation(np.geomspace(40, 600, len(centres)).astype(int)).tolist()
    spreads = rng.uniform(0.6, 1.0, len(centres)).tolist()
    return _gaussian_groups(centres, sizes=sizes, spreads=spreads, rng=rng)


def _customers() -> Rows:
    rng = np.random.default_rng(7)
    yield ["Customer ID", "Joined", "Region", "Channel", "Age", "Income", "Orders a year", "Basket", "Days since order"]
    places = rng.choice(len(_SEGMENTS), _CUSTOMERS, p=[segment.share for segment in _SEGMENTS])
    for number, place in enumerate(places, 1):
        yield _customer(number, _SEGMENTS[place], rng)


def _customer(number: int, segment: _Segment, rng: np.random.Generator) -> list[object]:
    # Drawing in another order would change the sample, which the tests and the guide's pictures show.
    joined = datetime.date(2021, 1, 1) + datetime.timedelta(days=int(rng.integers(1_400)))
    region = rng.choice(["North", "South", "East", "West"])
    channel = "Online" if rng.random() < segment.online_chance else "Store"
    age = max(18, round(rng.normal(segment.age, 5)))
    has_income = rng.random() >= _BLANK_INCOME_CHANCE
    income = int(round(segment.income * rng.lognormal(0, 0.16), -2)) if has_income else ""
    orders = 1 + rng.poisson(segment.orders)
    basket = segment.basket * rng.lognormal(0, 0.2)
    days_since_order = round(rng.gamma(12, segment.days_since_order / 12))
    return [f"{number:05}", joined, region, channel, age, income, orders, f"{basket:.2f}", days_since_order]


SAMPLES = {
    "customers": Sample(
        title=Text("Customers"),
        summary=Text("Made-up shoppers, with an ID, a date, categories and blanks"),
        rows=_customers,
    ),
    "orders": Sample(
        title=Text("Order log"),
        summary=Text("Made-up order lines, to roll up into customers"),
        rows=order_log,
    ),
    "series": Sample(
        title=Text("Monthly sales"),
        summary=Text("Made-up products, to group by their seasons"),
        rows=monthly_sales,
    ),
    "three": Sample(
        title=Text("Three groups"),
        summary=Text("Generated: three Gaussian groups in two columns"),
        rows=_three_groups,
    ),
    "uneven": Sample(
        title=Text("Uneven groups"),
        summary=Text("Generated: 16 groups on which plain K-means sticks"),
        rows=_uneven_groups,
    ),
    "iris": Sample(
        title=Text("Iris"),
        summary=Text("150 flowers (Anderson; Fisher, 1936), from scikit-learn"),
        rows=partial(_from_scikit_learn, "load_iris"),
    ),
    "wine": Sample(
        title=Text("Wine"),
        summary=Text("178 wines (Forina and others, UCI), from scikit-learn"),
        rows=partial(_from_scikit_learn, "load_wine"),
    ),
}


def read_sample(name: str) -> Task[Table]:
    """One of SAMPLES, read from its text like any other table."""
    yield reading(0.0)
    sample = SAMPLES[name]
    text = io.StringIO()
    csv.writer(text).writerows(sample.rows())
    table = yield from read_pasted(text.getvalue())
    return replace(table, source=replace(table.source, name=str(sample.title)))
