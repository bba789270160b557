"""How often Auto finds the true K or usable segments, how often the verdict is wrong, and the speed of the sweep.

uv run benchmarks/judgement.py DATA_FOLDER [true_k verdicts segments speed]
"""

import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np
import pyarrow as pa
from common import data_set, fastest, generated, heading, line
from numpy.random import Generator
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from core.analysis.findings import first_findings, more_findings
from core.analysis.verdict import Level
from core.base.tasks import finish
from core.prepare.recipe import ColumnChoice, Recipe, Search
from core.run.choose_k import sweep_k
from core.run.running import run_recipe
from core.run.sweep import Sweep
from core.run.sweep_sample import SUBSAMPLE_ROWS
from core.table.table import Column, ReadOptions, Source, Table

TRUE_KS = {"wine": 3, "r15": 15, "s1": 15, "a1": 20, "unbalance": 8, "ruspini": 4, "s3": 15, "seeds": 3, "iris": 3}
#: How many tables of each kind are generated.
TABLES = 50
#: Between the nearest two groups of a generated table.
DEVIATIONS_APART = (12, 8, 5, 3)
#: Its farthest two groups are less than this many times as far apart.
MOST_DISTANCE_RATIO = 8
KINDS_OF_NOISE = (
    "one cloud",
    "one stretched cloud",
    "uniform noise",
    "skewed amounts",
    "heavy tails",
    "unrelated flags",
    "unrelated scales",
    "small counts",
    "flags beside amounts",
)
LEVELS = get_args(Level)


class Answer(NamedTuple):
    k: int
    verdict: str
    #: The smallest cluster's share of the rows.
    smallest: float


class Groups(NamedTuple):
    points: np.ndarray
    k: int


def answer_for(points: np.ndarray) -> Answer:
    """With every setting at its default."""
    cells = pa.chunked_array([[""] * len(points)])
    columns = tuple(
        Column(name=str(place), kind="number", cells=cells, values=values.astype(float))
        for place, values in enumerate(points.T)
    )
    table = Table(columns, Source("generated", None, ReadOptions()))
    recipe = Recipe().with_all_columns({name: ColumnChoice("use") for name in table.named})
    result = finish(run_recipe(table, recipe))
    findings = finish(more_findings(finish(first_findings(result)), ["verdict"]))
    return Answer(result.fit.k, findings.verdict.level, smallest=result.sizes.min() / len(points))


def generated_groups(rng: Generator, apart: float) -> Groups:
    """2 to 12 groups in 2 to 20 columns, up to 15 times apart in size, the nearest two `apart` deviations apart."""
    k = rng.integers(2, 13)
    columns = rng.integers(2, 21)
    while True:
        centres = rng.uniform(-1, 1, (k, columns))
        distances = np.linalg.norm(centres - centres[:, None], axis=2)[np.triu_indices(k, 1)]
        if distances.min() > distances.max() / MOST_DISTANCE_RATIO:
            break
    centres = centres * apart / distances.min()
    sizes = np.exp(rng.uniform(np.log(40), np.log(600), k)).astype(int)
    deviations = rng.uniform(0.6, 1, k).repeat(sizes)[:, None]
    return Groups(centres.repeat(sizes, axis=0) + deviations * rng.normal(size=(sizes.sum(), columns)), k)


def generated_noise(rng: Generator, kind: str) -> np.ndarray:
    """60 to 8,000 rows without groups, in 1 to 20 columns, and up to three more of coded answers."""
    count = int(np.exp(rng.uniform(np.log(60), np.log(8_000))))
    columns = rng.integers(1, 21)
    if kind == "uniform noise":
        return rng.random((count, columns))
    if kind == "unrelated flags":
        flags = columns + 3
        return (rng.random((count, flags)) < rng.uniform(0.2, 0.8, flags)).astype(float)
    if kind == "unrelated scales":
        return rng.integers(1, 6, (count, columns + 1))
    if kind == "small counts":
        return rng.poisson(rng.uniform(0.4, 4, columns + 1), (count, columns + 1))
    if kind == "heavy tails":
        return rng.standard_t(rng.choice([2, 3, 5]), (count, columns))
    cloud = rng.normal(size=(count, columns))
    if kind == "skewed amounts":
        return np.exp(rng.uniform(0.4, 1.3) * cloud)
    if kind == "flags beside amounts":
        return np.column_stack([cloud[:, :3], rng.integers(0, 2, (count, 3))])
    if kind == "one stretched cloud":
        return cloud @ (rng.normal(size=(columns, columns)) * rng.lognormal(size=(columns, 1)))
    return cloud


def verdict_counts(answers: Iterable[Answer]) -> list[int]:
    counts = Counter(answer.verdict for answer in answers)
    return [counts[level] for level in LEVELS]


def true_k(folder: Path) -> None:
    heading("Data", "True K", "Found", "Verdict")
    for name, k in TRUE_KS.items():
        answer = answer_for(data_set(folder, name))
        line([name, k, answer.k, answer.verdict])


def verdicts(folder: Path) -> None:
    rng = np.random.default_rng(1)
    heading(f"{TABLES} tables of", "True K found", *LEVELS)
    for apart in DEVIATIONS_APART:
        tables = [generated_groups(rng, apart) for _ in range(TABLES)]
        answers = [answer_for(table.points) for table in tables]
        right = sum(answer.k == table.k for answer, table in zip(answers, tables, strict=True))
        line([f"groups {apart} deviations apart", right, *verdict_counts(answers)])


def segments(folder: Path) -> None:
    rng = np.random.default_rng(2)
    heading(f"{TABLES} tables of", "3 to 8 segments, none under 3%", *LEVELS)
    for kind in KINDS_OF_NOISE:
        answers = [answer_for(generated_noise(rng, kind)) for _ in range(TABLES)]
        usable = sum(3 <= answer.k <= 8 and answer.smallest >= 0.03 for answer in answers)
        line([kind, usable, *verdict_counts(answers)])


def our_sweep(points: np.ndarray) -> Sweep:
    return finish(sweep_k(points, Search()))


def scikit_learn_loop(points: np.ndarray, ks: Iterable[int]) -> None:
    for k in ks:
        silhouette_score(points, KMeans(k, n_init=10).fit_predict(points), sample_size=SUBSAMPLE_ROWS)


def speed(folder: Path) -> None:
    heading("Rows × columns", "Seconds", "Speed / scikit-learn loop")
    for count in (10_000, 1_000_000):
        points = generated("overlapping", count, columns=10, groups=6)
        sweep, our_seconds = fastest(2, our_sweep, points)
        _, their_seconds = fastest(1, scikit_learn_loop, points, [scores.k for scores in sweep.scores])
        line([f"{count:,} × 10", f"{our_seconds:.2f}", f"{their_seconds / our_seconds:.1f}×"])


if __name__ == "__main__":
    folder, *wanted = sys.argv[1:]
    for part in (true_k, verdicts, segments, speed):
        if not wanted or part.__name__ in wanted:
            part(Path(folder))
