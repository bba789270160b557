"""How well the default finds groups that are known, how often it sees shapes where none are, and what that costs.

uv run --group benchmarks benchmarks/groups.py GROUPS_FOLDER [known made_up_shapes structureless speed]
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from common import fastest, generated, heading, line
from judgement import KINDS_OF_NOISE, TABLES, generated_noise
from made_shapes import SHAPES, made_up, rings
from processes import OURS, cost_of
from sklearn.cluster import HDBSCAN
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import scale

from core import cluster
from core.base.tasks import finish
from core.jobs.opening import open_table
from core.prepare.inspection import Inspection
from core.readers.reading import read_table
from core.run.result import Result
from core.run.running import run_recipe
from core.table.table import ReadOptions

#: These columns of peers.csv are earlier forms of this program.
NOT_PEERS = ["probe", "rimecluster 0.1"]
TABLES_OF_A_SHAPE = 10
#: Each side's quickest of so many runs counts. They take turns, so that both meet the same machine.
RUNS = 5


def opened(path: Path) -> Inspection:
    return finish(open_table(read_table(path, ReadOptions())))


def written(points: np.ndarray, folder: str) -> Path:
    path = Path(folder, "table.csv")
    pd.DataFrame(points).add_prefix("Amount ").round(5).to_csv(path, index=False)
    return path


def default_result(inspection: Inspection, k: int | None) -> Result:
    return finish(run_recipe(inspection.table, inspection.recipe.with_settings(k=k)))


def agreement(truth: np.ndarray, labels: np.ndarray) -> float:
    """Adjusted Rand, without the rows that have no true label. A row that was left out is a cluster of its own."""
    alone = labels.max() + 1 + np.arange(len(labels))
    return adjusted_rand_score(truth[truth >= 0], np.where(labels < 0, alone, labels)[truth >= 0])


def known_scores(labels_file: Path) -> dict[str, float]:
    """The best over the set's true labellings, each of which is run with its own K."""
    inspection = opened(labels_file.with_name(labels_file.name.replace(".labels", "")))
    labellings = pd.read_csv(labels_file, skip_blank_lines=False)
    truths = [pd.factorize(labellings[name])[0] for name in labellings]
    on_auto = default_result(inspection, None).labels
    return {
        "auto": max(agreement(truth, on_auto) for truth in truths),
        "given": max(agreement(truth, default_result(inspection, int(truth.max()) + 1).labels) for truth in truths),
    }


def known(folder: Path) -> None:
    peers = pd.read_csv(folder / "peers.csv").drop(columns=NOT_PEERS).groupby(["kind", "k"]).mean(numeric_only=True)
    heading("Sets", "K", "Mean adjusted Rand", "The best peer")
    for kind in ("shapes", "real"):
        scores = pd.DataFrame([known_scores(path) for path in sorted((folder / kind).glob("*.labels.csv"))])
        for k in scores:
            theirs = peers.loc[kind, k]
            line([f"{len(scores)} {kind}", k, f"{scores[k].mean():.3f}", f"{theirs.max():.3f} {theirs.idxmax()}"])


def hdbscan(points: np.ndarray) -> np.ndarray:
    return HDBSCAN(min_cluster_size=max(5, len(points) // 50), min_samples=10, copy=True).fit_predict(points)


def made_up_shapes(folder: Path) -> None:
    rng = np.random.default_rng(7)
    heading(f"{TABLES_OF_A_SHAPE} tables of", "K on Auto", "K given", "HDBSCAN")
    with tempfile.TemporaryDirectory() as scratch:
        for shape in SHAPES:
            scores = []
            for _ in range(TABLES_OF_A_SHAPE):
                points, truth = made_up(shape, rng)
                inspection = opened(written(points, scratch))
                ours = [default_result(inspection, k).labels for k in (None, int(truth.max()) + 1)]
                scores.append([agreement(truth, labels) for labels in [*ours, hdbscan(scale(points))]])
            line([shape.__name__.replace("_", " "), *(f"{mean:.2f}" for mean in np.mean(scores, axis=0))])


def structureless(folder: Path) -> None:
    rng = np.random.default_rng(8)
    heading(f"{TABLES} tables of", "Shapes with K on Auto", "With K from 2 to 8")
    with tempfile.TemporaryDirectory() as scratch:
        for kind in KINDS_OF_NOISE:
            switched = []
            for _ in range(TABLES):
                inspection = opened(written(generated_noise(rng, kind), scratch))
                ks = (None, int(rng.integers(2, 5 if kind.startswith(("unrelated", "small")) else 9)))
                switched.append([default_result(inspection, k).method == "shapes" for k in ks])
            line([kind, *np.sum(switched, axis=0)])


def speed(folder: Path) -> None:
    rng = np.random.default_rng(9)
    heading("Rows × columns", "Seconds of `shapes`", "Speed / HDBSCAN")
    for points in (
        *(np.concatenate(rings(rng, count)) for count in (20_000, 100_000)),
        generated("apart", 20_000, columns=10, groups=5),
    ):
        _, ours = fastest(3, cluster, points, 3, method="shapes")
        _, theirs = fastest(1, HDBSCAN(copy=True).fit_predict, points)
        line([f"{len(points):,} × {points.shape[1]}", f"{ours:.2f}", f"{theirs / ours:.0f}×"])

    heading("Whole `run --out`, K on Auto", "Seconds under `auto`", "Time / that under `rime`")
    tables = {
        "overlapping, 100,000 × 10": generated("overlapping", 100_000, columns=10, groups=6),
        "overlapping, 1,000,000 × 10": generated("overlapping", 1_000_000, columns=10, groups=6),
        "overlapping, 50,000 × 200": generated("overlapping", 50_000, columns=200, groups=6),
        "rings, 1,000,000 × 2": np.concatenate(rings(rng, 1_000_000)),
    }
    with tempfile.TemporaryDirectory() as scratch:
        for name, points in tables.items():
            run = ["run", written(points, scratch), "--out", Path(scratch, "out.csv"), "--method"]
            rounds = [(cost_of(OURS, *run, "auto"), cost_of(OURS, *run, "rime")) for _ in range(RUNS)]
            auto, rime = map(min, zip(*rounds, strict=True))
            line([name, f"{auto.seconds:.2f}", f"{auto.seconds / rime.seconds:.2f}"])


if __name__ == "__main__":
    folder, *wanted = sys.argv[1:]
    for part in (known, made_up_shapes, structureless, speed):
        if not wanted or part.__name__ in wanted:
            part(Path(folder))
