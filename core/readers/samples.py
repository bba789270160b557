"""Tables to try the application on. Two come with scikit-learn, and the others are generated."""

import csv
import datetime
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.base.tasks import Task
from core.base.text import Text
from core.readers.raw import reading
from core.readers.reading import read_pasted
from core.table.table import Table

Rows = Iterable[Sequence[object]]


@dataclass(frozen=True)
class Sample:
    title: Text
    summary: Text
    rows: Callable[[], Rows]


def _bundled(loader: str) -> Rows:
    import sklearn.datasets

    data = getattr(sklearn.datasets, loader)()
    yield [*data.feature_names, "class"]
    for values, target in zip(data.data.tolist(), data.target, strict=True):
        yield [*(f"{value:g}" for value in values), data.target_names[target]]


def _blobs(centres: np.ndarray, sizes: Sequence[int], spreads: Sequence[float], rng: np.random.Generator) -> Rows:
    yield ["x", "y", "class"]
    for group in rng.permutation(np.repeat(np.arange(len(sizes)), sizes)):
        yield [*rng.normal(centres[group], spreads[group]).round(3), f"Group {group + 1}"]


def _three_groups() -> Rows:
    return _blobs(np.array([[0, 0], [6, 1], [2.5, 6]]), [200, 150, 100], [1, 0.9, 0.8], np.random.default_rng(1))


def _uneven_groups() -> Rows:
    rng = np.random.default_rng(4)
    centres = np.array([[x + y % 2 / 2, y] for x in range(4) for y in range(4)]) * 10 + rng.uniform(-1.2, 1.2, (16, 2))
    sizes = rng.permutation(np.geomspace(40, 600, 16).astype(int)).tolist()
    return _blobs(centres, sizes, rng.uniform(0.6, 1.0, 16).tolist(), rng)


def _customers() -> Rows:
    rng = np.random.default_rng(7)
    # Age, income, orders, basket, days since the last order, and the chance of shopping online.
    kinds = np.array(
        [
            [26, 31e3, 22, 24, 12, 0.9],
            [44, 96e3, 14, 135, 20, 0.5],
            [66, 40e3, 8, 48, 30, 0.1],
            [39, 52e3, 2, 40, 240, 0.5],
        ]
    )
    yield ["Customer ID", "Joined", "Region", "Channel", "Age", "Income", "Orders a year", "Basket", "Days since order"]
    for number, kind in enumerate(rng.choice(4, 1_200, p=[0.34, 0.18, 0.26, 0.22]), 1):
        age, income, orders, basket, days, online = kinds[kind]
        yield [
            f"{number:05}",
            datetime.date(2021, 1, 1) + datetime.timedelta(int(rng.integers(1_400))),
            rng.choice(["North", "South", "East", "West"]),
            "Online" if rng.random() < online else "Store",
            max(18, round(rng.normal(age, 5))),
            "" if rng.random() < 0.03 else int(round(income * rng.lognormal(0, 0.16), -2)),
            1 + rng.poisson(orders),
            f"{basket * rng.lognormal(0, 0.2):.2f}",
            round(rng.gamma(12, days / 12)),
        ]


SAMPLES = {
    "customers": Sample(
        Text("Customers"), Text("Made-up shoppers, with an ID, a date, categories and blanks"), _customers
    ),
    "three": Sample(Text("Three groups"), Text("Generated: three Gaussian groups in two columns"), _three_groups),
    "uneven": Sample(Text("Uneven groups"), Text("Generated: 16 groups on which plain K-means sticks"), _uneven_groups),
    "iris": Sample(
        Text("Iris"), Text("150 flowers (Anderson; Fisher, 1936), from scikit-learn"), lambda: _bundled("load_iris")
    ),
    "wine": Sample(
        Text("Wine"), Text("178 wines (Forina and others, UCI), from scikit-learn"), lambda: _bundled("load_wine")
    ),
}


def read_sample(name: str) -> Task[Table]:
    yield reading(0.0)
    text = io.StringIO()
    csv.writer(text).writerows(SAMPLES[name].rows())
    table = yield from read_pasted(text.getvalue())
    return replace(table, source=replace(table.source, name=str(SAMPLES[name].title)))
