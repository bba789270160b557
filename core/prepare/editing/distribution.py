"""How the cells of some columns fall under a recipe: by level or by size, with those that count as blank apart."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.base.arrays import Vector
from core.base.errors import UserError
from core.prepare.editing import scales
from core.prepare.editing.histogram import Histogram, histogram_of
from core.prepare.editing.kinds import ChosenKind, chosen_kind
from core.prepare.editing.orders import natural_place, pooled_order
from core.prepare.editing.tallies import Pool, Tally
from core.prepare.recipe import Recipe
from core.prepare.styles import style_of
from core.prepare.value_titles import ValueTitles
from core.prepare.values import amounts_under, is_amount
from core.table.codes import are_coded, are_coded_levels, code_text
from core.table.meaning import CodeRange, Wording
from core.table.table import level_key, number_as_level

#: The commonest levels are listed, up to this many. Nobody scrolls through more.
MOST_LISTED = 500
#: Amounts with more different values than this get a histogram.
FEW_AMOUNTS = 20
#: Beside a histogram, so many of the lowest, the highest and the commonest values are listed: codes are among those.
_SUSPECTS = 2

#: Why a cell has no value.
Gap = Literal["blank", "coded", "not a number", "off the scale", "typing error"]


@dataclass(frozen=True, kw_only=True)
class Level:
    #: "" is the level of blanks, where a scale gives them a point.
    level: str
    rows: int
    #: Its different labels in the columns.
    labels: tuple[str, ...]
    #: Whether it is a missing code. None if it is one in only some of the columns.
    is_missing: bool | None
    #: What it counts as in each of the columns' scales that has it, each number once.
    points: tuple[float, ...]
    #: False for a level that is not on the scale, and for a word among numbers.
    fits: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class Distribution:
    #: None if the columns differ.
    kind: ChosenKind | None
    #: In their order.
    levels: tuple[Level, ...]
    #: How many other levels there are.
    unlisted: int
    #: Only for amounts with many different values.
    histogram: Histogram | None
    #: How many cells have a value, and how many lack one for each reason that holds for any.
    valued: int
    gaps: Mapping[Gap, int]
    #: Dates cannot have missing codes.
    may_be_coded: bool

    @property
    def cells(self) -> int:
        return self.valued + sum(self.gaps.values())


def distribution_of(pool: Pool, recipe: Recipe) -> Distribution:
    kinds = {chosen_kind(tally.column, recipe.columns[tally.column.name]) for tally in pool.tallies}
    kind = next(iter(kinds)) if len(kinds) == 1 else None
    values = [_amounts(tally, recipe) for tally in pool.tallies]
    gaps: Counter[Gap] = Counter()
    for tally, amounts in zip(pool.tallies, values, strict=True):
        gaps.update(_gaps(tally, amounts, recipe))

    is_by_size = kind == "date" or (kind == "number" and pool.size > FEW_AMOUNTS)
    histogram = _histogram(pool, values) if is_by_size else None
    if kind == "date" and histogram:
        levels: tuple[Level, ...] = ()
    else:
        levels = _levels(pool, recipe, _suspects(pool) if histogram else pool.commonest(MOST_LISTED), kind)
    return Distribution(
        kind=kind,
        levels=levels,
        unlisted=max(0, pool.size - sum(bool(level.level and level.rows) for level in levels)),
        histogram=histogram,
        valued=pool.filled + pool.blanks - gaps.total(),
        gaps=dict(+gaps),
        may_be_coded=any(tally.column.kind != "date" for tally in pool.tallies),
    )


def _amounts(tally: Tally, recipe: Recipe) -> Vector | None:
    """What each tallied value counts as, if it is an amount."""
    choice = recipe.columns[tally.column.name]
    if not is_amount(tally.column, choice) or not len(tally.counts):
        return None
    try:
        return amounts_under(tally.column, choice, recipe.preparation.limit_of(choice))
    except UserError:
        # Dates that do not show which number is the day. A run says so, and here they are listed as they are written.
        return None


def _gaps(tally: Tally, amounts: Vector | None, recipe: Recipe) -> dict[Gap, int]:
    choice = recipe.columns[tally.column.name]
    kind = chosen_kind(tally.column, choice)
    is_coded = tally.are_coded(choice.missing_codes)
    is_lost = np.zeros(len(is_coded), bool) if amounts is None else np.isnan(amounts)
    if choice.is_tick_box:
        # Blanks, and the codes that count as blank, are an answer.
        return {"off the scale": int(tally.counts[is_lost].sum())}

    reasons: dict[Gap, np.ndarray] = {"coded": is_coded}
    if kind == "scale":
        reasons["off the scale"] = is_lost & ~is_coded
    elif kind == "date":
        reasons["blank"] = is_lost
    elif kind == "number":
        is_coded = is_coded | are_coded(tally.numbers, choice.missing_codes)
        is_word = np.isnan(tally.numbers)
        reasons = {
            "coded": is_coded,
            "not a number": is_word & ~is_coded,
            "typing error": is_lost & ~is_word & ~is_coded,
        }
    gaps: dict[Gap, int] = {"blank": 0}
    gaps |= {reason: int(tally.counts[applies].sum()) for reason, applies in reasons.items()}
    gaps["blank"] += tally.blanks
    return gaps


def _histogram(pool: Pool, values: Sequence[Vector | None]) -> Histogram | None:
    tallies = [tally for tally, amounts in zip(pool.tallies, values, strict=True) if amounts is not None]
    if not tallies:
        return None
    amounts = np.concatenate([amounts for amounts in values if amounts is not None])
    counts = np.concatenate([tally.counts for tally in tallies])
    is_valued = ~np.isnan(amounts)
    if not is_valued.any():
        return None
    styles = {style_of(tally.column) for tally in tallies}
    return histogram_of(amounts[is_valued], counts[is_valued], style=styles.pop() if len(styles) == 1 else "number")


def _suspects(pool: Pool) -> list[str]:
    """The values that may be codes, whether or not they are now, so that none leaves the list when it is unticked."""
    ends = [*pool.numbers[:_SUSPECTS], *pool.numbers[-_SUSPECTS:]]
    repeated = [level for level in pool.commonest(_SUSPECTS) if pool.rows_of(level) > 1]
    suspects = [*map(number_as_level, ends), *repeated]
    for tally in pool.tallies:
        if tally.column.values is None:
            # Sorting puts NaN last.
            by_size = np.argsort(tally.numbers, kind="stable")
            numbers, words = np.split(by_size, [np.count_nonzero(~np.isnan(tally.numbers))])
            places = np.concatenate([numbers[:_SUSPECTS], numbers[-_SUSPECTS:], words[:FEW_AMOUNTS]])
            suspects += [cell.strip() for cell in tally.column.cells.take(places).to_pylist()]
    return suspects[:MOST_LISTED]


def _levels(pool: Pool, recipe: Recipe, found: Sequence[str], kind: ChosenKind | None) -> tuple[Level, ...]:
    """Those that were `found`, and any others that the recipe speaks of."""
    names = [tally.column.name for tally in pool.tallies]
    code_lists = list(dict.fromkeys(recipe.columns[name].missing_codes for name in names))
    point_lists = list(dict.fromkeys(recipe.columns[name].points for name in names)) if kind == "scale" else []
    labels = _labels_of(recipe.wording(name) for name in names)
    order = pooled_order(recipe.wording(name).order for name in names) if kind == "category" else ()
    order += tuple(point.level for point in scales.pooled(point_lists))

    codes = list(dict.fromkeys(code for codes in code_lists for code in codes))
    coded = [code_text(code) for code in codes if not isinstance(code, CodeRange)]
    coded += map(number_as_level, pool.numbers[are_coded(pool.numbers, codes)][:FEW_AMOUNTS])
    labelled = [code for of_level in labels.values() for code in of_level.values()]
    spellings: dict[str, str] = {}
    for level in (*found, *order, *coded[:MOST_LISTED], *labelled[:MOST_LISTED]):
        spellings.setdefault(level_key(level), level)

    titles = ValueTitles(Wording(order=order))
    levels = sorted(spellings.values(), key=lambda level: (titles.place(level), *natural_place(level)))
    coded_in = np.sum([are_coded_levels(levels, codes) for codes in code_lists], axis=0)
    scale_values = [{level_key(level): value for level, value in points} for points in point_lists]
    strays = {key for tally in pool.tallies for key in tally.strays} if kind == "number" else set()
    return tuple(
        Level(
            level=level,
            rows=pool.rows_of(level),
            labels=tuple(labels.get(level_key(level), ())),
            is_missing=None if 0 < lists < len(code_lists) else bool(lists),
            points=_points_of(level, scale_values),
            fits=bool(_points_of(level, scale_values)) if kind == "scale" else level_key(level) not in strays,
        )
        for level, lists in zip(levels, coded_in, strict=True)
    )


def _labels_of(wordings: Iterable[Wording]) -> dict[str, dict[str, str]]:
    """By `level_key`: each of a level's labels, with the level as it is spelled there."""
    labels: dict[str, dict[str, str]] = {}
    for level, label in dict.fromkeys(entry for wording in wordings for entry in wording.value_labels.items()):
        labels.setdefault(level_key(level), {})[label] = level
    return labels


def _points_of(level: str, scale_values: Sequence[Mapping[str, float]]) -> tuple[float, ...]:
    key = level_key(level)
    return tuple(dict.fromkeys(values[key] for values in scale_values if key in values))
