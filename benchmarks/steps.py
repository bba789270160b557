"""From a log of order lines to labelled customers, against a script of pandas and scikit-learn.

uv run --group benchmarks benchmarks/steps.py
"""

import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from common import heading, line
from processes import OURS, cost_of

#: What an analyst would write. It takes the log and the output.
THEIRS = """
import sys
import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.preprocessing import StandardScaler
lines = pd.read_csv(sys.argv[1], parse_dates=["Order Date"])
customers = lines.groupby("Customer ID").agg(
    Region=("Region", "first"), Last=("Order Date", "max"), Frequency=("Order ID", "nunique"), Spend=("Sales", "sum")
)
customers["Recency"] = (lines["Order Date"].max() - customers.pop("Last")).dt.days
points = StandardScaler().fit_transform(np.arcsinh(customers[["Recency", "Frequency", "Spend"]]))
customers["Cluster"] = KMeans(5, n_init=10, random_state=0).fit_predict(points)
customers.to_csv(sys.argv[2])
"""
SAME_MEASURES = [
    *("--measure", "Recency = days_since(max([Order Date]))"),
    *("--measure", "Frequency = countd([Order ID])"),
    *("--measure", "Spend = sum([Sales])"),
]
K = 5
#: Each side's quickest of so many runs counts. They take turns, so that both meet the same machine.
RUNS = 3


class Shape(NamedTuple):
    name: str
    lines: int
    customers: int
    #: Whether the IDs are numbers, the dates have times, and the lines are in no order.
    is_raw: bool = False


SHAPES = [
    Shape("4M lines, 200k customers", 4_000_000, 200_000),
    Shape("4M lines, 20k customers", 4_000_000, 20_000),
    Shape("4M lines, 200k customers, numeric IDs, times, shuffled", 4_000_000, 200_000, is_raw=True),
    Shape("10k lines, 800 customers", 10_000, 800),
]


def log_of(shape: Shape) -> pd.DataFrame:
    """Orders of two or three lines over three years, from customers who buy at very different rates."""
    rng = np.random.default_rng(0)
    orders = int(shape.lines / 2.5)
    keenness = rng.lognormal(0, 1, shape.customers)
    customer_of_order = rng.choice(shape.customers, orders, p=keenness / keenness.sum())
    seconds = np.sort(rng.integers(3 * 365 * 86_400, size=orders))
    time_of_order = np.datetime64("2022-01-01") + seconds.astype("timedelta64[s]")
    order = rng.integers(orders, size=shape.lines)
    if not shape.is_raw:
        order.sort()
    customer = customer_of_order[order]
    quantity = rng.integers(1, 10, shape.lines) * rng.choice([1, -1], shape.lines, p=[0.97, 0.03])

    def as_ids(numbers: np.ndarray, prefix: str) -> pd.Series:
        ids = pd.Series(numbers + 1_000_000)
        return ids if shape.is_raw else prefix + ids.astype(str)

    return pd.DataFrame(
        {
            "Order ID": as_ids(order, "SO-"),
            "Order Date": time_of_order[order] if shape.is_raw else time_of_order[order].astype("datetime64[D]"),
            "Customer ID": as_ids(customer, "C"),
            "Region": np.array(["North", "South", "East", "West"])[customer % 4],
            "Product ID": as_ids(rng.integers(5_000, size=shape.lines), "P"),
            "Category": rng.choice(["Furniture", "Office Supplies", "Technology", "Garden"], shape.lines),
            "Quantity": quantity,
            "Sales": (quantity * rng.lognormal(3, 1, shape.lines)).round(2),
        }
    )


def write_log(shape: Shape, path: Path) -> None:
    log_of(shape).to_csv(path, index=False)


def measure(shape: Shape, folder: Path) -> None:
    log = folder / "log.csv"
    out = folder / "customers.csv"
    write_log(shape, log)
    run = ["run", log, "--per", "Customer ID", "-k", K, "--method", "rime", "--out", out]
    rounds = [
        (cost_of(THEIRS, log, out), cost_of(OURS, *run, *SAME_MEASURES), cost_of(OURS, *run)) for _ in range(RUNS)
    ]
    theirs, same, suggested = map(min, zip(*rounds, strict=True))
    line(
        [
            shape.name,
            f"{same.seconds:.2f}",
            f"{theirs.seconds / same.seconds:.1f}×",
            f"{same.peak_megabytes / theirs.peak_megabytes:.2f}",
            f"{theirs.seconds / suggested.seconds:.1f}×",
        ]
    )


if __name__ == "__main__":
    heading("Whole process", "Seconds", "Speed / the script", "Peak memory / the script", "With the suggested measures")
    with tempfile.TemporaryDirectory() as scratch:
        for each in SHAPES:
            measure(each, Path(scratch))
