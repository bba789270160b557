"""Every choice that affects a result."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from core.base.params import Params, param
from core.base.text import Text
from core.engine.methods.catalogue import METHODS, MethodLabels
from core.engine.methods.settings import RimeParams

Role = Literal["use", "describe", "ignore"]
ROLES: dict[str, Text] = {"use": Text("Use"), "describe": Text("Describe"), "ignore": Text("Ignore")}

MOST_CLUSTERS = 1_000


@dataclass(frozen=True)
class ColumnChoice(Params):
    role: Role = "ignore"
    #: Whether a number column's values are names of categories rather than amounts.
    as_category: bool = False
    #: A value that stands for "missing".
    missing_code: float | None = None
    weight: float = param(
        1.0,
        Text("Weight"),
        help=Text("A column of weight 2 counts as much as two columns."),
        low=0.01,
        high=100.0,
        advanced=True,
    )


@dataclass(frozen=True)
class Recipe(Params):
    columns: Mapping[str, ColumnChoice] = field(default_factory=dict)
    #: The column of true labels. It is never clustered on.
    truth: str | None = None
    #: Source rows that are left out.
    excluded: tuple[int, ...] = ()
    k: int | None = param(
        None,
        Text("Clusters (K)"),
        help=Text("How many clusters to make; Auto tries many numbers and recommends one."),
        low=1,
        high=MOST_CLUSTERS,
        auto=Text("Auto"),
    )
    method: str = param(
        "rime",
        Text("Method"),
        help=Text("How the clusters are found."),
        choices=MethodLabels(),
    )
    params: Params = field(default_factory=RimeParams)
    scale: str = param(
        "auto",
        Text("Scaling"),
        help=Text("How columns in different units are made comparable; Auto also tames long tails and outliers."),
        choices={
            "auto": Text("Auto"),
            "none": Text("None"),
            "zscore": Text("Z-scores"),
            "minmax": Text("Minimum to maximum"),
            "robust": Text("Median and quartiles"),
        },
    )
    blanks: str = param(
        "fill",
        Text("Blanks"),
        help=Text("Fill a blank with its column's median, or leave its row out."),
        choices={"fill": Text("Fill with the median"), "drop": Text("Leave those rows out")},
        advanced=True,
    )
    seed: int = param(
        0,
        Text("Seed"),
        help=Text("The same seed always gives the same result."),
        low=0,
        high=2**31 - 1,
        advanced=True,
    )

    def role(self, name: str) -> Role:
        role = self.columns[name].role
        return "describe" if name == self.truth and role == "use" else role

    def names(self, *roles: Role) -> list[str]:
        return [name for name in self.columns if self.role(name) in roles]

    def with_columns(self, names: Iterable[str], **changes: Any) -> "Recipe":
        """Change these columns' choices. Using the true labels ends their being that."""
        changed = {name: replace(self.columns[name], **changes) for name in names}
        truth = None if changes.get("role") == "use" and self.truth in changed else self.truth
        return replace(self, columns={**self.columns, **changed}, truth=truth)

    def with_truth(self, name: str | None) -> "Recipe":
        """True labels describe the clusters, as categories."""
        return replace(self.with_columns([name] if name else [], role="describe", as_category=True), truth=name)

    def with_method(self, method: str) -> "Recipe":
        """Another method with its own defaults, keeping the effort if both have one."""
        params = METHODS[method].params()
        if hasattr(params, "effort") and hasattr(self.params, "effort"):
            params = replace(params, **{"effort": self.params.effort})
        return replace(self, method=method, params=params)
