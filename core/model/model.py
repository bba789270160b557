"""What it takes to label other rows: the preparation, the assigner and the names. It holds no rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.findings import Findings
from core.base.arrays import Indices
from core.base.names import unused_name
from core.engine.assigners.assigner import Assigner
from core.prepare.recipe import Recipe
from core.prepare.transform import Transform


@dataclass(frozen=True, eq=False)
class Model:
    recipe: Recipe
    transform: Transform
    assigner: Assigner
    sizes: Indices
    #: A row farther than this from every centre is unlike those that were clustered.
    reach: float
    suggested: tuple[str, ...]
    #: The names that the user gave, by cluster.
    typed: Mapping[int, str]

    @property
    def names(self) -> list[str]:
        taken = set(self.typed.values())
        return [self.typed.get(j) or unused_name(name, taken) for j, name in enumerate(self.suggested)]

    @property
    def k(self) -> int:
        return self.assigner.k

    def renamed(self, cluster: int, name: str) -> "Model":
        """An empty name brings back the suggested one."""
        others = {j: text for j, text in self.typed.items() if j != cluster}
        name = " ".join(name.split())
        return replace(self, typed={**others, cluster: unused_name(name, set(others.values()))} if name else others)


def model_of(findings: Findings, typed: Mapping[int, str] | None = None) -> Model:
    result, distance = findings.result, findings.assignment.distance
    reach = 1.25 * float(np.quantile(distance, 0.999))
    recipe, fit = result.recipe.with_settings(excluded=()), result.fit
    return Model(recipe, result.transform, fit.assigner, result.sizes, reach, tuple(findings.suggested), typed or {})


def shares(sizes: Sequence[int] | Indices) -> np.ndarray:
    return np.asarray(sizes) / max(int(np.sum(sizes)), 1)
