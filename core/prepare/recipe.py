"""Every choice that affects a result, in parts.

Each stage of the work is handed only its own part. So earlier work can be reused exactly when that part is equal,
and a setting that is added to a part is taken into account with no further change.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal

from core.base.params import Params, Setting, param
from core.base.text import Text
from core.engine.methods.catalogue import METHODS, WITH_LIMITS, MethodLabels, inability
from core.engine.methods.method import with_effort
from core.engine.methods.settings import RimeParams
from core.steps.steps import Stepping
from core.table.meaning import Kind, MissingCode, Point, Wording

Role = Literal["use", "describe", "ignore"]
ROLES: dict[str, Text] = {"use": Text("Use"), "describe": Text("Describe"), "ignore": Text("Ignore")}

Coordinate = Literal["latitude", "longitude"]

MOST_CLUSTERS = 1_000

_NO_WORDING = Wording()


@dataclass(frozen=True)
class ColumnChoice(Params):
    role: Role = "ignore"
    #: What the column is taken for. With None it is a number if it has `points`, and otherwise what it was read as.
    kind: Kind | None = None
    #: The values that count as blank.
    missing_codes: tuple[MissingCode, ...] = ()
    #: If there are any, the column's levels count as these numbers, and any other level counts as blank.
    points: tuple[Point, ...] = ()
    #: Whether it is a survey's question. See `leaving_out.questions_of`.
    is_question: bool = False
    #: Under auto scaling, an amount farther from zero than this is a typing error, and counts as blank.
    limit: float | None = None
    #: Which half of a place it is, if any, and a number that it shares with the other half. See `places_among`.
    coordinate: Coordinate | None = None
    place: int = 0
    #: The same number for all the columns that are near-copies of each other: the most telling one's place.
    copy_group: int | None = None
    weight: float = param(
        1.0,
        Text("Weight"),
        help=Text("A column of weight 2 counts as much as two columns."),
        low=0.01,
        high=100.0,
        advanced=True,
    )

    @property
    def is_tick_box(self) -> bool:
        """Whether a blank is an answer."""
        return self.kind != "category" and any(not point.level for point in self.points)


@dataclass(frozen=True, kw_only=True)
class Preparation(Params):
    """All that turns a table into the matrix."""

    #: The columns that are clustered on, in the table's order.
    columns: Mapping[str, ColumnChoice] = field(default_factory=dict)
    #: Source rows that are left out.
    excluded: tuple[int, ...] = ()
    #: Source rows that are left out because they add up others, as "World" does.
    aggregates: tuple[int, ...] = ()
    #: The missing codes of the columns that `counted` names, which is all else that their numbers depend on.
    counted_codes: Mapping[str, tuple[MissingCode, ...]] = field(default_factory=dict)
    case_weight: str | None = param(
        None,
        Text("Case weight"),
        help=Text("A column that says how many cases each row stands for, such as a survey's weight."),
        auto=Text("None"),
        names_a_column=True,
    )
    size_by: str | None = param(
        None,
        Text("Measured by"),
        help=Text("Limit each cluster's total of this column, such as revenue or workload, rather than its rows."),
        auto=Text("Rows"),
        names_a_column=True,
    )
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
            "shape": Text("Shape of the series"),
        },
    )
    blanks: str = param(
        "estimate",
        Text("Blanks"),
        help=Text("Estimate a blank from the rest of its row, fill it with its column's median, or leave its row out."),
        choices={
            "estimate": Text("Estimate from the row"),
            "fill": Text("Fill with the median"),
            "drop": Text("Leave those rows out"),
        },
        advanced=True,
    )
    copies: str = param(
        "share",
        Text("Near-copies"),
        help=Text("Under Auto scaling, let columns that say nearly the same share one column's weight, or count each."),
        choices={"share": Text("Share one weight"), "keep": Text("Count each in full")},
        advanced=True,
    )
    hidden_rows: str = param(
        "keep",
        Text("Hidden rows"),
        help=Text("Cluster the rows that are hidden or filtered out in the workbook too, or leave them out."),
        choices={"keep": Text("Cluster them too"), "drop": Text("Leave those rows out")},
        advanced=True,
    )
    dropouts: str = param(
        "drop",
        Text("Dropouts"),
        help=Text("Leave out those who left more than half of a survey's questions unanswered, or cluster them too."),
        choices={"drop": Text("Leave those rows out"), "keep": Text("Cluster them too")},
        advanced=True,
    )

    @property
    def counted(self) -> dict[str, str]:
        """The column of each setting that names one."""
        declared = (name for name, setting in self.settings().items() if setting.names_a_column)
        return {name: self.setting(name) for name in declared if self.setting(name) is not None}

    def among(self, columns: Mapping[str, ColumnChoice]) -> "Preparation":
        """For a table with these choices. A setting whose column it lacks is cleared."""
        lost: dict[str, Any] = {setting: None for setting, name in self.counted.items() if name not in columns}
        codes = {name: columns[name].missing_codes for name in self.counted.values() if name in columns}
        return replace(self, counted_codes=codes, **lost)

    @property
    def column_scale(self) -> str:
        """How a column is scaled by itself. Under "shape", one that is in no series is scaled automatically."""
        return "auto" if self.scale == "shape" else self.scale

    @cached_property
    def sharing(self) -> list[list[str]]:
        """The groups of near-copies that share one column's weight. A column with a weight of its own keeps it."""
        if self.copies != "share" or self.column_scale != "auto":
            return []
        groups = defaultdict(list)
        for name, choice in self.columns.items():
            if choice.copy_group is not None and choice.weight == 1:
                groups[choice.copy_group].append(name)
        # Sharing among all the columns would change no distance but in its unit.
        return [names for names in groups.values() if 1 < len(names) < len(self.columns)]

    @cached_property
    def weights(self) -> Mapping[str, float]:
        """What each column counts for."""
        shares = {name: 1 / len(names) for names in self.sharing for name in names}
        return {name: shares.get(name, choice.weight) for name, choice in self.columns.items()}

    def limit_of(self, choice: ColumnChoice) -> float | None:
        """A column's limit, if it is in force. Whoever picks a scaling by hand wants the values as they are."""
        is_plain_amount = choice.kind != "category" and not choice.points
        return choice.limit if self.scale == "auto" and is_plain_amount else None


@dataclass(frozen=True, kw_only=True)
class Search(Params):
    """All that turns the matrix into clusters."""

    k: int | None = param(
        None,
        Text("Clusters (K)"),
        help=Text("How many clusters to make; Auto tries many numbers and recommends one."),
        low=1,
        high=MOST_CLUSTERS,
        auto=Text("Auto"),
    )
    method: str = param(
        "auto",
        Text("Method"),
        help=Text("How the clusters are found."),
        choices=MethodLabels(),
    )
    #: The method's own settings.
    params: Params = field(default_factory=RimeParams)
    #: These two are kept as they were typed, for `read_size`, so that a run refuses a slip rather than drop the limit.
    min_size: str | None = param(
        None,
        Text("Smallest size"),
        help=Text("No cluster is smaller than this: a number, or a percentage such as 5%."),
        auto=Text("No limit"),
    )
    max_size: str | None = param(
        None,
        Text("Largest size"),
        help=Text("No cluster is larger than this: a number, or a percentage such as 30%."),
        auto=Text("No limit"),
    )
    equal_sizes: bool = param(
        False,
        Text("Equal sizes"),
        help=Text("Make all the clusters equally large, as nearly as whole rows allow."),
    )
    auto_k: str = param(
        "segments",
        Text("K on Auto"),
        help=Text("Where the groups are not clear, recommend 3 to 8 stable segments, or the K that scores best."),
        choices={"segments": Text("Usable segments"), "score": Text("Best score")},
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

    @property
    def has_limits(self) -> bool:
        return self.equal_sizes or self.min_size is not None or self.max_size is not None

    @property
    def limits(self) -> dict[str, Any]:
        """The settings that limit the clusters' sizes."""
        return {"min_size": self.min_size, "max_size": self.max_size, "equal_sizes": self.equal_sizes}

    @property
    def kernels(self) -> tuple[str, ...]:
        """What `wait_for_kernels` must wait for."""
        return (self.method, WITH_LIMITS) if self.has_limits else (self.method,)

    @property
    def on_auto(self) -> "Search":
        """The same search with K left open, which is all that a sweep of Ks depends on."""
        return replace(self, k=None)


@dataclass(frozen=True, kw_only=True)
class Description:
    """What changes how the clusters are described, but no row's label."""

    #: The columns that are not clustered on.
    columns: Mapping[str, ColumnChoice] = field(default_factory=dict)
    #: Which of them holds true labels.
    truth: str | None = None
    #: By name, for any of the table's columns that has one.
    wordings: Mapping[str, Wording] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Recipe:
    #: The other parts are about the table that this makes.
    stepping: Stepping = field(default_factory=Stepping)
    preparation: Preparation = field(default_factory=Preparation)
    search: Search = field(default_factory=Search)
    description: Description = field(default_factory=Description)
    #: The names of all the table's columns.
    column_order: tuple[str, ...] = ()

    @staticmethod
    def settings() -> dict[str, Setting]:
        """The declared settings of all the parts, in the order in which users meet them."""
        search = Search.settings()
        first = {name: setting for name, setting in search.items() if not setting.advanced}
        return first | Preparation.settings() | search

    def setting(self, name: str) -> Any:
        part = self.search if name in Search.settings() else self.preparation
        return getattr(part, name)

    @cached_property
    def columns(self) -> Mapping[str, ColumnChoice]:
        """The choices for all the table's columns, in its order."""
        choices = {**self.preparation.columns, **self.description.columns}
        return {name: choices[name] for name in self.column_order}

    @cached_property
    def lesser_copies(self) -> frozenset[str]:
        """Of each group that shares a weight, all but the one column that speaks for it."""
        lesser: set[str] = set()
        for names in self.preparation.sharing:
            most_telling = [name for name in names if self.column_order.index(name) == self.columns[name].copy_group]
            lesser |= set(names) - {(most_telling or names)[0]}
        return frozenset(lesser)

    @property
    def truth(self) -> str | None:
        return self.description.truth

    def against(self, method: str) -> Text | None:
        """Why this method cannot be run with these settings, if it cannot."""
        return inability(method, weights=self.preparation.case_weight is not None, limits=self.search.has_limits)

    def role(self, name: str) -> Role:
        return self.columns[name].role

    def wording(self, name: str) -> Wording:
        return self.description.wordings.get(name, _NO_WORDING)

    def names(self, *roles: Role) -> list[str]:
        return [name for name, choice in self.columns.items() if choice.role in roles]

    def with_settings(self, **values: Any) -> "Recipe":
        """Change fields of the search or the preparation by name, whichever of them each belongs to."""
        in_search = {declared.name for declared in fields(Search)}
        searching = {name: value for name, value in values.items() if name in in_search}
        preparing = {name: value for name, value in values.items() if name not in in_search}
        preparation = replace(self.preparation, **preparing).among(self.columns)
        return replace(self, search=replace(self.search, **searching), preparation=preparation)

    def with_case_weight(self, name: str | None, guessed: Collection[MissingCode] = ()) -> "Recipe":
        """A weight says nothing about its row, so the column is no longer clustered on.

        It loses the missing codes that were only `guessed`: 999 may well be a count, and -1 must be refused.
        """
        weighted = self.with_settings(case_weight=name)
        if name is None:
            return weighted
        choice = self.columns[name]
        codes = tuple(code for code in choice.missing_codes if code not in guessed)
        return weighted.with_columns(
            [name], role="ignore" if choice.role == "use" else choice.role, missing_codes=codes
        )

    def leaving_out(self, rows: Iterable[int]) -> "Recipe":
        """Leave these source rows out too."""
        return self.with_settings(excluded=tuple(sorted({*self.preparation.excluded, *rows})))

    def with_method(self, method: str) -> "Recipe":
        """Another method with its own defaults, keeping the effort if both have one.

        Auto runs RIME-Kmeans, so between those two every setting stays.
        """
        if METHODS[method].params is RimeParams and type(self.search.params) is RimeParams:
            return self.with_settings(method=method)
        params = METHODS[method].params()
        if effort := getattr(self.search.params, "effort", None):
            params = with_effort(params, effort)
        return self.with_settings(method=method, params=params)

    def with_all_columns(self, columns: Mapping[str, ColumnChoice], truth: str | None = None) -> "Recipe":
        """The same settings with these choices, one for each of a table's columns. True labels are never used."""
        used = {}
        others = {}
        for name, choice in columns.items():
            if choice.role != "use":
                others[name] = choice
            elif name == truth:
                others[name] = replace(choice, role="describe")
            else:
                used[name] = choice
        wordings = {name: wording for name, wording in self.description.wordings.items() if name in columns}
        return replace(
            self,
            preparation=replace(self.preparation, columns=used).among(columns),
            description=Description(columns=others, truth=truth, wordings=wordings),
            column_order=tuple(columns),
        )

    def with_columns(self, names: Iterable[str], **changes: Any) -> "Recipe":
        """Change these columns' choices. Using the true labels ends their being that."""
        changed = {name: replace(self.columns[name], **changes) for name in names}
        truth_is_used = self.truth in changed and changes.get("role") == "use"
        return self.with_all_columns({**self.columns, **changed}, truth=None if truth_is_used else self.truth)

    def with_wordings(self, wordings: Mapping[str, Wording]) -> "Recipe":
        """Change how these columns are spoken of."""
        merged = {**self.description.wordings, **wordings}
        worded = {name: wording for name, wording in merged.items() if wording != _NO_WORDING}
        return replace(self, description=replace(self.description, wordings=worded))

    def with_truth(self, name: str | None) -> "Recipe":
        """True labels describe the clusters, as categories."""
        described = self.with_columns([name] if name else [], role="describe", kind="category")
        return described.with_all_columns(described.columns, truth=name)
