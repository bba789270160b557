"""Repeats the two articles' experiments and writes docs/experiments.md.

uv run benchmarks/articles.py FOLDER    (the folder that holds weka_iris.arff and weka_glass.arff)
"""

import sys
from pathlib import Path

from core.analysis.comparison import compare_methods
from core.base.tasks import Task, finish
from core.engine.methods.catalogue import METHODS
from core.export.summaries import comparison_grid
from core.prepare.inspection import inspect_table
from core.readers.reading import read_table
from core.readers.samples import read_sample
from core.table.table import Table

PAGE = """# The articles' experiments

RimeCluster implements two articles, both in Chinese: one on RIME-Kmeans, and one on adaptive genetic K-means. This page
repeats their experiments with 20 runs of each method (seeds 0 to 19) at the published settings. Accuracy is the mean
over the runs, after Hungarian matching. Times are for one core. To write the page again:

```
./run uv run benchmarks/articles.py FOLDER    # holds Weka's files as weka_iris.arff and weka_glass.arff
```

## What does not reproduce

- **The published Iris SSE of 78.43 cannot be reached by any method.** The proven minimum for K = 3 is 78.8514 (Aloise,
  Hansen and Liberti, 2012), or 78.9408 on the UCI and Weka copy, in which two rows differ.
- **Nor can 96% accuracy be had from it.** The minimum gives 89.33%. Accuracy near 96% comes from other problems, all
  below: the petal columns alone, z-scored Wine, or a Gaussian mixture.
- **The published RIME-Kmeans does not reach the optimum reliably.** Its moves shake every coordinate of centres that
  have not been refined, and the final K-means does most of the work. That is why the default method
  [departs from it](methods.md).

The genetic paper's claim does reproduce: its method reaches the optimum of both tables in every run, and plain K-means
does not.

## The RIME-Kmeans article

{first}
## The genetic K-means paper

{second}
Iris is from Anderson and Fisher (1936), Wine from Forina and others, and Glass from B. German, all through the UCI
repository. The three groups are the application's generated sample.
"""


def experiment(title: str, reading: Task[Table], k: int, scale: str, methods: list[str], only: str = "") -> str:
    inspection = finish(inspect_table(finish(reading)))
    recipe = inspection.recipe.with_truth(inspection.table.columns[-1].name).with_settings(k=k, scale=scale)
    recipe = recipe.with_columns([name for name in recipe.names("use") if only not in name], role="describe")
    grid = comparison_grid(finish(compare_methods(inspection.table, recipe, methods, 20)), digits=8)
    return f"### {title}, K = {k}\n\n{grid.markdown()}"


def main(folder: Path) -> None:
    first = [
        experiment("Iris, unscaled", read_sample("iris"), 3, "none", list(METHODS)),
        experiment("Iris, petal columns alone", read_sample("iris"), 3, "none", ["rime", "kmeans"], only="petal"),
        experiment("Wine, z-scores", read_sample("wine"), 3, "zscore", list(METHODS)),
        experiment("Three Gaussian groups", read_sample("three"), 3, "none", list(METHODS)),
    ]
    second = [
        experiment(
            f"Weka's {name.title()}, unscaled",
            read_table(folder / f"weka_{name}.arff"),
            k,
            "none",
            ["rime", "ga", "kmeans"],
        )
        for name, k in (("iris", 3), ("glass", 6))
    ]
    page = PAGE.format(first="\n".join(first), second="\n".join(second))
    (Path(__file__).parents[1] / "docs" / "experiments.md").write_text(page, "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
