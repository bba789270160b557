"""Repeats the two articles' experiments and writes docs/experiments.md.

uv run benchmarks/articles.py FOLDER    (the folder that holds weka_iris.arff and weka_glass.arff)
"""

import sys
from collections.abc import Sequence
from pathlib import Path

from core.analysis.comparison import DEFAULT_METHODS, compare_methods
from core.base.tasks import Task, finish
from core.export.summaries import comparison_grid
from core.prepare.inspection import inspect_table
from core.readers.reading import read_table
from core.readers.samples import read_sample
from core.table.table import Table

RUNS = 20
#: Enough to tell the proven minima from their near misses.
SSE_DIGITS = 8

PAGE = """# The articles' experiments

RimeCluster implements two articles, both in Chinese: one on RIME-Kmeans, and one on adaptive genetic K-means. This page
repeats their experiments with 20 runs of each method (seeds 0 to 19) at the published settings. Accuracy is the mean
over the runs, after Hungarian matching. Times are for one core. "RIME-Kmeans" is `--method rime`, which unlike the
default `auto` never takes another method. To write the page again:

```
./run uv run benchmarks/articles.py FOLDER    # holds Weka's files as weka_iris.arff and weka_glass.arff
```

## What does not reproduce

- **The published Iris SSE of 78.43 cannot be reached by any method.** The proven minimum for K = 3 is 78.8514 (Aloise,
  Hansen and Liberti, 2012), or 78.9408 on the UCI and Weka copy, in which two rows differ.
- **Nor can 96% accuracy be had from it.** The minimum gives 89.33%. Accuracy near 96% comes from other problems, all
  below: the petal columns alone, z-scored Wine, or a Gaussian mixture.
- **The published RIME-Kmeans does not reach the optimum reliably.** Its moves shake every coordinate of centres that
  have not been refined, and the final K-means does most of the work. That is why `rime`
  [departs from it](methods.md).

The genetic paper's claim does reproduce: its method reaches the optimum of both tables in every run, and plain K-means
does not.

## The RIME-Kmeans article

{rime}
## The genetic K-means paper

{genetic}
Iris is from Anderson and Fisher (1936), Wine from Forina and others, and Glass from B. German, all through the UCI
repository. The three groups are the application's generated sample.
"""


def experiment(
    title: str, reading: Task[Table], *, k: int, scale: str, methods: Sequence[str], columns_with: str = ""
) -> str:
    """A section of the page. The last column holds the true labels. Only those named with `columns_with` are used."""
    inspection = finish(inspect_table(finish(reading)))
    recipe = inspection.recipe.with_truth(inspection.table.columns[-1].name).with_settings(k=k, scale=scale)
    unwanted = [name for name in recipe.names("use") if columns_with not in name]
    recipe = recipe.with_columns(unwanted, role="describe")
    comparison = finish(compare_methods(inspection.table, recipe, methods=methods, runs=RUNS))
    return f"### {title}, K = {k}\n\n{comparison_grid(comparison, digits=SSE_DIGITS).markdown()}"


def rime_experiments() -> list[str]:
    every_method = [*DEFAULT_METHODS, "fuzzy", "mixture"]
    return [
        experiment("Iris, unscaled", read_sample("iris"), k=3, scale="none", methods=every_method),
        experiment(
            "Iris, petal columns alone",
            read_sample("iris"),
            k=3,
            scale="none",
            methods=["rime", "kmeans"],
            columns_with="petal",
        ),
        experiment("Wine, z-scores", read_sample("wine"), k=3, scale="zscore", methods=every_method),
        experiment("Three Gaussian groups", read_sample("three"), k=3, scale="none", methods=every_method),
    ]


def genetic_experiments(folder: Path) -> list[str]:
    methods = ["rime", "ga", "kmeans"]
    return [
        experiment("Weka's Iris, unscaled", read_table(folder / "weka_iris.arff"), k=3, scale="none", methods=methods),
        experiment(
            "Weka's Glass, unscaled", read_table(folder / "weka_glass.arff"), k=6, scale="none", methods=methods
        ),
    ]


def main(folder: Path) -> None:
    page = PAGE.format(rime="\n".join(rime_experiments()), genetic="\n".join(genetic_experiments(folder)))
    (Path(__file__).parents[1] / "docs" / "experiments.md").write_text(page, "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
