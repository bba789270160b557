"""A short if-then rule for each cluster, in original units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.analysis.profiles import Profile
from core.base.arrays import Mask, Vector, spaced
from core.base.formatting import abridge, shorten
from core.base.tasks import Progress, Task
from core.base.text import Text, tr
from core.prepare.features import Amount
from core.prepare.values import shown
from core.run.result import Result

GROWN_ON, CHECKED_ON = 5_000, 100_000
_COLUMNS = 10


@dataclass(frozen=True)
class Rule:
    #: Empty if no short rule picks the cluster out.
    conditions: tuple[Text, ...]
    #: The share of the rows meeting the conditions that are in the cluster, and of the cluster that meets them.
    right: float
    covers: float
    sample: int | None

    def __str__(self) -> str:
        return tr(" and ").join(map(str, self.conditions))


@dataclass(frozen=True, eq=False)
class _Input:
    """An amount, or whether a category has one level."""

    name: str
    values: Vector
    style: str | None = None
    level: str | None = None


def rules_of(result: Result, profiles: Sequence[Profile]) -> Task[list[Rule]]:
    """A tree of depth three tells each cluster from the rest, and its best node is the rule."""
    waiting = Progress(Text("Finding rules"), 0.0)
    yield waiting
    from sklearn.tree import DecisionTreeClassifier

    checked = spaced(len(result.rows), CHECKED_ON)
    labels, grown = result.fit.labels[checked], spaced(len(checked), GROWN_ON)
    used = [profile for profile in profiles if profile.used]
    strengths = np.array([np.abs(profile.effects).reshape(result.fit.k, -1).max(axis=1) for profile in used])
    inputs: dict[str, list[_Input]] = {}
    rules = []
    for cluster in range(result.fit.k):
        names = [used[i].name for i in np.argsort(-strengths[:, cluster], kind="stable")[:_COLUMNS]]
        for name in set(names) - inputs.keys():
            inputs[name] = _inputs(result, name, result.rows[checked])
            yield waiting
        own, inside = [each for name in names for each in inputs[name]], labels == cluster
        taken = np.union1d(grown, np.flatnonzero(inside)[:50])
        # Trees work in float32, which ranks survive and large offsets do not.
        ranked = [np.unique(each.values[taken], return_inverse=True) for each in own]
        tree = DecisionTreeClassifier(max_depth=3, random_state=0).fit(
            np.transpose([r for _, r in ranked]), inside[taken]
        )
        path = _best_path(tree.tree_, int(inside[taken].sum()))
        cuts = {
            (i, above): _round_between(*ranked[i][0][[math.floor(cut), math.floor(cut) + 1]]) for i, above, cut in path
        }
        meets: Mask = np.ones(len(labels), bool)
        for (i, above), cut in cuts.items():
            meets &= (own[i].values > cut) == above
        hits = int((meets & inside).sum())
        conditions = tuple(_condition(own[i], above, cut) for (i, above), cut in cuts.items())
        sample = len(checked) if len(checked) < len(result.rows) else None
        rules.append(Rule(conditions, hits / max(int(meets.sum()), 1), hits / max(int(inside.sum()), 1), sample))
        yield waiting
    return rules


def _inputs(result: Result, name: str, rows: np.ndarray) -> list[_Input]:
    feature = result.transform.named[name]
    values = feature.source(result.table.named[name])[rows]
    if isinstance(feature, Amount):
        return [_Input(name, np.where(np.isnan(values), feature.fill, values), feature.style)]
    levels = enumerate(feature.levels)
    return [_Input(name, (values == i).astype(np.float32), level=level or tr("(blank)")) for i, level in levels]


def _best_path(tree: Any, members: int) -> list[tuple[int, bool, float]]:
    """The tests on the way to the node with the best F-score. Each further test must earn a little."""
    best, best_score = [], 0.0
    waiting: list[tuple[int, list[tuple[int, bool, float]]]] = [(0, [])]
    while waiting:
        node, path = waiting.pop()
        count = tree.n_node_samples[node]
        score = 2 * count * tree.value[node, 0, -1] / (count + members) - 0.015 * len(path)
        if path and score > best_score:
            best, best_score = path, score
        if tree.children_left[node] >= 0:
            for child, above in ((tree.children_left[node], False), (tree.children_right[node], True)):
                waiting.append((child, [*path, (int(tree.feature[node]), above, float(tree.threshold[node]))]))
    return best


def _round_between(low: float, high: float) -> float:
    """The roundest number from `low` up to, but not including, `high`."""
    for digits in range(-15, 17):
        for rounded in (round(float(low + high) / 2, digits), round(float(low), digits)):
            if low <= rounded < high:
                return rounded
    return float(low)


def _condition(source: _Input, above: bool, cut: float) -> Text:
    values = {"name": abridge(source.name), "level": shorten(source.level or "")}
    if source.level is not None:
        return Text("{name} is “{level}”", **values) if above else Text("{name} is not “{level}”", **values)
    styled = {"date": shown(cut, "date"), "year": f"{cut:g}", "percent": f"{100 * cut:,.12g}%"}
    values["value"] = styled.get(source.style or "", f"{cut:z,.15g}")
    return Text("{name} > {value}", **values) if above else Text("{name} ≤ {value}", **values)
