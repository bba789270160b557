"""How often Auto finds the true K and how often the verdict is wrong, and the speed of the sweep.

uv run benchmarks/judgement.py DATA_FOLDER [true_k verdicts speed]
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pyarrow as pa
from common import data_set, fastest, generated, heading, line
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from core.analysis.findings import first_findings, more_findings
from core.base.tasks import finish
from core.prepare.recipe import ColumnChoice, Recipe, Search
from core.run.choose_k import sweep_k
from core.run.running import run_recipe
from core.table.table import Column, ReadOptions, Source, Table


def auto(points: np.ndarray) -> tuple[int, str]:
    """K and the verdict, with every setting at its default."""
    cells = pa.chunked_array([[""] * len(points)])
    columns = tuple(Column(str(c), "number", cells, values.copy()) for c, values in enumerate(points.T))
    table = Table(columns, Source("generated", None, ReadOptions()))
    result = finish(run_recipe(table, Recipe().with_all_columns({name: ColumnChoice("use") for name in table.named})))
    return result.fit.k, finish(more_findings(finish(first_findings(result)), ["verdict"])).verdict.level


def groups(rng: np.random.Generator, apart: float) -> tuple[np.ndarray, int]:
    """2 to 12 groups in 2 to 20 columns, up to 15 times apart in size, the nearest two `apart` deviations apart."""
    k, columns = rng.integers(2, 13), rng.integers(2, 21)
    while True:
        centres = rng.uniform(-1, 1, (k, columns))
        gaps = np.linalg.norm(centres - centres[:, None], axis=2)[np.triu_indices(k, 1)]
        if gaps.min() > gaps.max() / 8:
            break
    sizes = np.exp(rng.uniform(np.log(40), np.log(600), k)).astype(int)
    spreads = rng.uniform(0.6, 1, k).repeat(sizes)[:, None]
    return (centres * apart / gaps.min()).repeat(sizes, axis=0) + spreads * rng.normal(size=(sizes.sum(), columns)), k


def noise(rng: np.random.Generator, kind: str) -> np.ndarray:
    count, columns = int(np.exp(rng.uniform(np.log(60), np.log(8_000)))), rng.integers(1, 21)
    if kind == "uniform noise":
        return rng.random((count, columns))
    if kind == "unrelated flags":
        return (rng.random((count, columns + 3)) < rng.uniform(0.2, 0.8, columns + 3)).astype(float)
    cloud = rng.normal(size=(count, columns))
    return (
        cloud @ (rng.normal(size=(columns, columns)) * rng.lognormal(size=(columns, 1)))
        if "stretched" in kind
        else cloud
    )


def true_k(folder: Path) -> None:
    heading("Data", "True K", "Found", "Verdict")
    for name, k in [
        ("wine", 3),
        ("r15", 15),
        ("s1", 15),
        ("a1", 20),
        ("unbalance", 8),
        ("ruspini", 4),
        ("s3", 15),
        ("seeds", 3),
        ("iris", 3),
    ]:
        line([name, k, *auto(data_set(folder, name))])


def verdicts(folder: Path, tables: int = 100) -> None:
    rng = np.random.default_rng(1)
    heading(f"{tables} tables of", "True K found", "clear", "weak", "none")
    for apart in (12, 8, 5, 3):
        cases = [groups(rng, apart) for _ in range(tables)]
        found = [auto(points) for points, _ in cases]
        levels, right = (
            Counter(level for _, level in found),
            sum(a[0] == b[1] for a, b in zip(found, cases, strict=True)),
        )
        line([f"groups {apart} deviations apart", right, levels["clear"], levels["weak"], levels["none"]])
    for kind in ("one cloud", "one stretched cloud", "uniform noise", "unrelated flags"):
        levels = Counter(auto(noise(rng, kind))[1] for _ in range(tables))
        line([kind, "", levels["clear"], levels["weak"], levels["none"]])


def speed(folder: Path) -> None:
    heading("Rows × columns", "Seconds", "Speed / scikit-learn loop")

    def loop(points: np.ndarray, ks: list[int]) -> None:
        for k in ks:
            silhouette_score(points, KMeans(k, n_init=10).fit_predict(points), sample_size=1_500)

    for count in (10_000, 1_000_000):
        points = generated("overlapping", count, 10, 6)
        sweep, fast = fastest(2, lambda points=points: finish(sweep_k(points, Search())))
        _, slow = fastest(1, loop, points, [scores.k for scores in sweep.scores])
        line([f"{count:,} × 10", f"{fast:.2f}", f"{slow / fast:.1f}×"])


if __name__ == "__main__":
    for part in (true_k, verdicts, speed):
        if part.__name__ in sys.argv[2:] or len(sys.argv) == 2:
            part(Path(sys.argv[1]))
