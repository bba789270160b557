"""The other methods against their peers, side by side in one run.

uv run benchmarks/methods.py DATA_FOLDER
"""

import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
from common import data_set, fastest, generated, geometric_mean, heading, line, timed
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from core import cluster
from core.base.tasks import Task
from core.engine.search.population import Evaluation, PopulationScorer

#: K for each data set.
MIXTURE_CASES = {
    "iris": 3, "wine": 3, "seeds": 3, "wdbc": 4, "pima": 5, "liver": 4, "heart": 3, "glass": 6, "yeast": 8,
    "page_blocks": 5,
}  # fmt: skip
#: Log-likelihoods per row that differ by less than this are equally good.
SAME_LIKELIHOOD = 1e-6
#: Rows and columns. scikit-learn's memory grows with the square of the rows, so it is left out above this many.
WARD_CASES = [(1_000, 8), (2_000, 8), (5_000, 8), (5_000, 100), (10_000, 8), (20_000, 8), (1_000_000, 8)]
MOST_ROWS_FOR_AGGLOMERATION = 20_000


def mixtures(folder: Path, seeds: int = 20) -> None:
    """Mean log-likelihood per row over the seeds, on z-scores with full covariances."""
    heading("Data, K", "Ours", "GaussianMixture(n_init=10)", "Seeds no worse", "Speed / scikit-learn")
    speeds = []
    for name, k in MIXTURE_CASES.items():
        points = data_set(folder, name, "zscore")
        ours = [timed(cluster, points, k, method="mixture", seed=seed) for seed in range(seeds)]
        theirs = [timed(GaussianMixture(k, n_init=10, random_state=seed).fit, points) for seed in range(seeds)]
        our_scores = np.array([-run.result.objective / len(points) for run in ours])
        their_scores = np.array([run.result.score(points) for run in theirs])
        no_worse = (our_scores >= their_scores - SAME_LIKELIHOOD).sum()
        speed = sum(run.seconds for run in theirs) / sum(run.seconds for run in ours)
        speeds.append(speed)
        line(
            [
                f"{name}, {k}",
                f"{our_scores.mean():.4f}",
                f"{their_scores.mean():.4f}",
                f"{no_worse} of {seeds}",
                f"{speed:.1f}×",
            ]
        )
    line(["**Mean**", "", "", "", f"**{geometric_mean(speeds):.1f}×**"])


def ward(k: int = 5) -> None:
    """Whole runs on overlapping groups. Ours also fits the centres that label other rows."""
    heading("Rows × columns", "Seconds", "Centres", "Speed / scikit-learn", "SSE / scikit-learn", "Adjusted Rand")
    for count, columns in WARD_CASES:
        points = generated("overlapping", count=count, columns=columns, groups=k)
        ours = fastest(3, cluster, points, k, method="ward")
        figures = [f"{count:,} × {columns}", f"{ours.seconds:.3f}", f"{len(ours.result.assigner.centres):,}"]
        if count > MOST_ROWS_FOR_AGGLOMERATION:
            line([*figures, "", "", ""])
            continue
        theirs = fastest(3, AgglomerativeClustering(k).fit_predict, points)
        their_clusters = [points[theirs.result == label] for label in range(k)]
        their_sse = sum(len(members) * members.var(axis=0).sum() for members in their_clusters)
        agreement = adjusted_rand_score(theirs.result, ours.result.labels)
        speed = theirs.seconds / ours.seconds
        line([*figures, f"{speed:.1f}×", f"{ours.result.sse / their_sse:.3f}", f"{agreement:.3f}"])


def published() -> None:
    """Whole runs on 10,000 × 8 with K=5 on one thread, against the same rules evaluated in plain numpy."""
    heading("Method", "Seconds", "Speed / numpy")
    points = generated("overlapping", count=10_000, columns=8, groups=5)
    for method in ("rime-classic", "rime-2023", "ga"):
        with_kernels = fastest(2, cluster, points, k=5, method=method, threads=1)
        with (
            patch.object(PopulationScorer, "evaluate", _evaluate_in_numpy),
            patch.object(PopulationScorer, "kmeans_round", _kmeans_round_in_numpy),
        ):
            with_numpy = timed(cluster, points, k=5, method=method, threads=1)
        line([method, f"{with_kernels.seconds:.2f}", f"{with_numpy.seconds / with_kernels.seconds:.0f}×"])


def _squared_distances(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Centres × rows."""
    return np.array([((points - centre) ** 2).sum(axis=1) for centre in centres])


def _evaluate_in_numpy(scorer: PopulationScorer, population: np.ndarray) -> Task[Evaluation]:
    points = scorer.rows.points
    errors = np.empty(len(population))
    empty_clusters = np.empty(len(population), int)
    for place, candidate in enumerate(population):
        centres = candidate.reshape(-1, points.shape[1])
        distances = _squared_distances(points, centres)
        errors[place] = distances.min(axis=0).sum()
        sizes = np.bincount(distances.argmin(axis=0), minlength=len(centres))
        empty_clusters[place] = (sizes == 0).sum()
        yield scorer.waiting
    return Evaluation(errors, empty_clusters)


def _kmeans_round_in_numpy(scorer: PopulationScorer, population: np.ndarray) -> Task[np.ndarray]:
    points = scorer.rows.points
    moved = population.copy()
    for candidate in moved:
        centres = candidate.reshape(-1, points.shape[1])
        labels = _squared_distances(points, centres).argmin(axis=0)
        for label in np.unique(labels):
            centres[label] = points[labels == label].mean(axis=0)
        yield scorer.waiting
    return moved


def main(folder: Path) -> None:
    # Load the kernels before anything is timed.
    cluster(generated("uniform", count=100, columns=2, groups=1), 2, "mixture")
    mixtures(folder)
    ward()
    published()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
