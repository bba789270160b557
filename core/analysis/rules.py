"""A short if-then rule for each cluster, in original units."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from core.analysis.conditions import Condition, Variable
from core.analysis.profiles import Profile
from core.analysis.series.lines import SeriesProfile
from core.analysis.series.shares import shares_in
from core.base.arrays import Indices, Mask, Vector, spaced
from core.base.tasks import Progress, Task
from core.base.text import Text, tr
from core.base.weights import weighted_sample
from core.prepare.features import Amount
from core.prepare.joints.shape import Shape
from core.prepare.titles import Titles
from core.run.result import Result
from core.run.samples import size_if_sampled

if TYPE_CHECKING:
    from sklearn.tree import DecisionTreeClassifier

FINDING_RULES = Progress(Text("Finding rules"), 0.0)

#: A rule's figures come from at most this many rows. Its tree, which takes far longer, is grown on fewer of them.
CHECKED_ROWS = 100_000
GROWING_ROWS = 5_000
#: This many of the cluster's own rows are added to those, so that a small cluster has a rule too.
OWN_GROWING_ROWS = 50
#: A tree is given only the columns that set its cluster apart most. More would take longer.
MOST_COLUMNS = 10
#: A longer rule fits better and is harder to read. So each condition must raise the F-score by the price.
MOST_CONDITIONS = 3
PRICE_OF_A_CONDITION = 0.015
#: The decimals to which a threshold may be rounded, from the roundest, over all the digits that a float has.
DECIMALS = range(-15, 17)
#: A threshold that would give a row's value away may move past this many values, at some cost to the rule's fit.
MOST_VALUES_PASSED = 2
#: The most characters of a column's title in a condition.
LONGEST_TITLE = 40


@dataclass(frozen=True)
class Rule:
    #: Empty if no short rule picks the cluster out.
    conditions: tuple[Text, ...]
    #: The share of the rows meeting the conditions that are in the cluster: the precision.
    right: float
    #: The share of the cluster's rows that meet them: the recall.
    covers: float
    #: How many rows those shares come from, if fewer than were clustered.
    sample: int | None
    #: The fewest rows that a condition tells about: those on one side of its threshold, or of a value it names.
    fewest_rows: float = math.inf

    def __str__(self) -> str:
        return tr(" and ").join(map(str, self.conditions))


@dataclass(frozen=True, kw_only=True)
class _Branch:
    """One side of a split in a tree."""

    #: Its place among the variables.
    variable: int
    above: bool
    #: Among the variable's different values, the rank of the highest that is not above the split.
    rank: int


@dataclass(frozen=True, kw_only=True)
class _Node:
    #: The way to it from the root.
    path: tuple[_Branch, ...]
    #: Its rows, each counted by its weight.
    rows: float
    #: The share of those that are in the cluster.
    member_share: float


def rules_of(
    result: Result, profiles: Sequence[Profile], fewest_rows: int = 1, series: Sequence[SeriesProfile] = ()
) -> Task[list[Rule]]:
    """A shallow tree tells each cluster from the rest, and the way to its best node is the rule.

    No condition sets fewer than `fewest_rows` apart, or names a level or a value that so few have. Columns and
    values are called what the profiles call them. The periods of a series by shape count as shares of a row's average.
    """
    yield FINDING_RULES
    checked, weights = weighted_sample(len(result.rows), CHECKED_ROWS, result.weights)
    labels = result.fit.labels[checked]
    cases = np.ones(len(checked)) if weights is None else weights
    sample = size_if_sampled(len(checked), len(result.rows))
    titles = profiles[0].titles
    telling = _telling_columns(profiles, series, result.fit.k)
    wanted = {name for names in telling for name in names}
    variables_by_column = yield from _variables_of_shapes(result, wanted, rows=result.rows[checked], titles=titles)
    rules = []
    for cluster, names in enumerate(telling):
        variables = []
        for name in names:
            if name not in variables_by_column:
                variables_by_column[name] = _variables_of(result, name, rows=result.rows[checked], titles=titles)
                yield FINDING_RULES
            variables += variables_by_column[name]
        is_member = labels == cluster
        conditions = _conditions_for(is_member, variables, fewest_rows, weights=cases)
        rules.append(_checked_rule(conditions, is_member, sample, weights=cases))
        yield FINDING_RULES
    return rules


def roundest_between(low: float, high: float) -> float:
    """The roundest number from `low` up to, but not including, `high`."""
    middle = float(low + high) / 2
    for decimals in DECIMALS:
        for rounded in (round(middle, decimals), round(float(low), decimals)):
            if low <= rounded < high:
                return rounded
    return float(low)


def _telling_columns(profiles: Sequence[Profile], series: Sequence[SeriesProfile], k: int) -> list[list[str]]:
    """For each cluster, the used columns that set it apart most."""
    used = [profile for profile in profiles if profile.used and not profile.is_lesser_copy]
    effects = {profile.name: profile.effects for profile in used}
    for each in series:
        effects.update(zip(each.series.columns, each.effects.T, strict=True))
    # A category has an effect for each of its levels, and counts by the largest.
    strengths = np.array([np.abs(effects[profile.name]).reshape(k, -1).max(axis=1) for profile in used])
    strongest_first = np.argsort(-strengths.T, axis=1, kind="stable")
    return [[used[place].name for place in places[:MOST_COLUMNS]] for places in strongest_first]


def _variables_of_shapes(
    result: Result, wanted: Collection[str], *, rows: Indices, titles: Titles
) -> Task[dict[str, list[Variable]]]:
    """By column, for the wanted ones that were scaled by their row's level."""
    variables = {}
    for shape in result.transform.joints:
        if isinstance(shape, Shape):
            shares = yield from shares_in([name for name in shape.names if name in wanted], shape, result, rows)
            for name, values in shares.items():
                title = tr("{name} ÷ row’s average", name=titles.short(name, LONGEST_TITLE))
                variables[name] = [
                    Variable(
                        title=title, values=values, value_titles=titles.values(name), style="percent", given=values
                    )
                ]
    return variables


def _variables_of(result: Result, name: str, *, rows: Indices, titles: Titles) -> list[Variable]:
    """A blank that was filled counts as the median. An estimate is no fact about a row, and so meets no condition."""
    feature = result.transform.named[name]
    values: np.ndarray = feature.source(result.table.named[name])[rows]
    variable = partial(Variable, title=titles.short(name, LONGEST_TITLE), value_titles=titles.values(name))
    estimates = result.recipe.preparation.blanks == "estimate"
    if isinstance(feature, Amount):
        return [variable(values=values if estimates else feature.filled(values), style=feature.style, given=values)]
    is_open = feature.unknown(values) & estimates
    return [
        variable(values=np.where(is_open, np.float32(np.nan), values == place), level=level or tr("(blank)"))
        for place, level in enumerate(titles.values(name).levels(feature.levels))
    ]


def _conditions_for(
    is_member: Mask, variables: Sequence[Variable], fewest_rows: int, *, weights: Vector
) -> list[Condition]:
    from sklearn.tree import DecisionTreeClassifier

    taken = np.union1d(spaced(len(is_member), GROWING_ROWS), np.flatnonzero(is_member)[:OWN_GROWING_ROWS])
    # Trees work in float32, which ranks survive and large offsets do not.
    ranked = [np.unique(_without_blanks(variable.values[taken]), return_inverse=True) for variable in variables]
    classifier = DecisionTreeClassifier(max_depth=MOST_CONDITIONS, min_samples_leaf=fewest_rows, random_state=0)
    classifier.fit(np.transpose([ranks for _, ranks in ranked]), is_member[taken], sample_weight=weights[taken])

    # A later split of the same variable, to the same side, is narrower, and takes the place of the earlier one.
    path = _best_path(classifier, members=float(weights[taken] @ is_member[taken]))
    narrowest = {(branch.variable, branch.above): branch for branch in path}
    conditions = []
    for branch in narrowest.values():
        distinct_values, _ = ranked[branch.variable]
        variable = variables[branch.variable]
        threshold = _threshold(variable, distinct_values, rank=branch.rank, fewest_rows=fewest_rows)
        condition = Condition(variable=variable, above=branch.above, threshold=threshold)
        conditions.append(condition.on_its_scale(fewest_rows))
    return conditions


def _without_blanks(values: np.ndarray) -> np.ndarray:
    """Each blank borrows the value of some other row. So a column tells the less, the more blanks it has."""
    is_blank = np.isnan(values)
    filled = values.copy()
    filled[is_blank] = np.resize(values[~is_blank], np.count_nonzero(is_blank))
    return filled


def _threshold(variable: Variable, distinct_values: Vector, *, rank: int, fewest_rows: int) -> float:
    """A round number between the distinct value of this rank and the next, or else as near to that as is allowed."""
    for passed in range(MOST_VALUES_PASSED + 1):
        low, high = distinct_values.take([rank - passed, rank + 1 + passed], mode="clip")
        threshold = roundest_between(low, high)
        if variable.fewest_rows(threshold) >= fewest_rows:
            return threshold
    low, high = distinct_values[rank : rank + 2]
    inside = roundest_between(math.nextafter(low, high), high)
    # A date is shown without its time of day, which would leave the rule saying something else.
    return math.floor(inside) if variable.style == "date" else inside


def _best_path(classifier: "DecisionTreeClassifier", members: float) -> tuple[_Branch, ...]:
    """The way to the node with the best F-score, less the price of its conditions. The tree had so many `members`."""
    best: tuple[_Branch, ...] = ()
    best_score = 0.0
    for node in _nodes_of(classifier):
        f_score = 2 * node.rows * node.member_share / (node.rows + members)
        score = f_score - PRICE_OF_A_CONDITION * len(node.path)
        if node.path and score > best_score:
            best = node.path
            best_score = score
    return best


def _nodes_of(classifier: "DecisionTreeClassifier", node: int = 0, path: tuple[_Branch, ...] = ()) -> Iterator[_Node]:
    """A node and all that lie under it."""
    tree = classifier.tree_
    yield _Node(path=path, rows=tree.weighted_n_node_samples[node], member_share=tree.value[node, 0, -1])
    is_leaf = tree.children_left[node] < 0
    if is_leaf:
        return
    for child, above in ((tree.children_right[node], True), (tree.children_left[node], False)):
        branch = _Branch(variable=int(tree.feature[node]), above=above, rank=math.floor(tree.threshold[node]))
        yield from _nodes_of(classifier, child, (*path, branch))


def _checked_rule(conditions: Sequence[Condition], is_member: Mask, sample: int | None, *, weights: Vector) -> Rule:
    meets_all = np.ones(len(is_member), bool)
    for condition in conditions:
        meets_all &= condition.is_met
    hits = float(weights[meets_all & is_member].sum())
    return Rule(
        conditions=tuple(condition.text for condition in conditions),
        right=hits / max(float(weights[meets_all].sum()), 1),
        covers=hits / max(float(weights[is_member].sum()), 1),
        sample=sample,
        fewest_rows=min((condition.fewest_rows for condition in conditions), default=math.inf),
    )
