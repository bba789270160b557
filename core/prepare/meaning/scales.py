"""Recognises the answers of an ordered scale, and gives each its point."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from core.prepare.meaning.answers import as_answer, is_no_answer, may_be_no_answer, number_of, words_of
from core.prepare.meaning.degrees import has_a_degree, heights_by_degree
from core.prepare.meaning.frequencies import times_a_day
from core.table.codes import number_or_none
from core.table.meaning import Point

#: Two answers, such as "Good" and "Bad", are just two values. They are on a scale if other columns show more of it.
FEWEST_STEPS = 3
#: A scale from 0 to 10, and some ways not to answer.
MOST_LEVELS = 15
#: Words such as "low" and "high" count as numbers where this many columns share them, as questions do.
FEWEST_IN_A_BATTERY = 3
#: A column that shows all the steps of a standard scale this long has that scale, whatever the other columns have.
_SELF_EVIDENT_STEPS = 5
#: A standard scale is meant only if the table shows more than this share of its steps.
_SHOWN_SHARE = 0.5
#: A column is on the scale of others if it has at most this many answers that none of them got.
_MOST_NEW_ANSWERS = 1
#: A level may be a stray if it has at most so many rows, or this share of them. All the strays may have the next share.
_RARE_ROWS = 2
_RARE_SHARE = 0.005
_MOST_STRAY_SHARE = 0.05
#: The questions of a survey share their answers, so each set of them is ranked once.
_REMEMBERED_SCALES = 1_024

#: The steps of a scale from the lowest, each with its spellings.
_Steps = tuple[tuple[str, ...], ...]

_NUMBERED = "numbered"
_HOW_OFTEN = "how often"


@dataclass(frozen=True)
class Ranking:
    """The order of one column's answers."""

    #: What columns on one kind of scale have in common.
    family: str
    #: How high each answer lies, by level. Only a numbered answer's height is its point.
    heights: Mapping[str, float]
    #: The levels that are off the scale, such as "Don't know".
    no_answers: tuple[str, ...]
    #: Whether the words are mere sizes, such as "low" and "high".
    is_size: bool = False

    @property
    def in_order(self) -> tuple[str, ...]:
        return tuple(sorted(self.heights, key=self.heights.__getitem__))


class _Group(NamedTuple):
    """The columns that are on one scale, and all the answers that they got."""

    answers: set[str]
    members: dict[str, Ranking]


@lru_cache(_REMEMBERED_SCALES)
def ranking_of(levels: tuple[str, ...]) -> Ranking | None:
    """None unless each level has a place on one scale, or says that there is no answer."""
    if len(levels) > MOST_LEVELS:
        return None
    # "Not sure" is the middle of a scale that has no other, and otherwise no answer.
    for is_off_scale in (is_no_answer, _is_no_answer_but_no_middle, may_be_no_answer):
        answered = [level for level in levels if not is_off_scale(level)]
        no_answers = tuple(level for level in levels if is_off_scale(level))
        ranking = _ranking(answered, no_answers) if len(answered) > 1 else None
        if ranking and not _has_a_spare_middle(ranking):
            return ranking
    return None


def ranking_without_strays(rows_of_level: Mapping[str, int]) -> Ranking | None:
    """As `ranking_of`, but a few rows may hold something else, such as a slip of the pen or a remark."""
    if ranking := ranking_of(tuple(rows_of_level)):
        return ranking
    answered = sum(rows_of_level.values())
    rare = [level for level, rows in rows_of_level.items() if rows <= max(_RARE_ROWS, _RARE_SHARE * answered)]
    kept = [level for level in rows_of_level if level not in rare]
    ranking = ranking_of(tuple(kept)) if rare else None
    if ranking is None:
        return None
    # An answer that is on the scale stays, however rare it is.
    for level in rare:
        if wider := ranking_of((*kept, level)):
            kept.append(level)
            ranking = wider
    stray_rows = answered - sum(rows_of_level[level] for level in kept)
    return ranking if stray_rows <= max(1, _MOST_STRAY_SHARE * answered) else None


def points_of(rankings: Mapping[str, Ranking]) -> dict[str, tuple[Point, ...]]:
    """By column, for those that are on a scale. Those on one scale share points, whichever answers each got."""
    points = {}
    for members in _on_one_scale(rankings):
        pooled = _pooled(members.values())
        is_lone_size = len(members) < FEWEST_IN_A_BATTERY and any(ranking.is_size for ranking in members.values())
        if is_lone_size or not _is_a_scale(pooled):
            continue
        for name, ranking in members.items():
            points[name] = _points(ranking, pooled)
    return points


# One column


def _ranking(levels: Sequence[str], no_answers: tuple[str, ...]) -> Ranking | None:
    def ranked(family: str, heights: Sequence[float], is_size: bool = False) -> Ranking:
        return Ranking(family, dict(zip(levels, heights, strict=True)), no_answers, is_size=is_size)

    if numbers := _numbers_of(levels, has_no_answers=bool(no_answers)):
        return ranked(_NUMBERED, numbers)
    answers = [as_answer(level) for level in levels]
    for kind in ("scales.ladder", "scales.size"):
        for steps in _scales_of(kind):
            if heights := _heights_on(steps, answers):
                return ranked(str(steps), heights, is_size=kind == "scales.size")
    if by_degree := heights_by_degree(answers):
        word, heights = by_degree
        return ranked(f"degrees of {word}", heights)
    rates = [rate for rate in map(times_a_day, answers) if rate is not None]
    return ranked(_HOW_OFTEN, rates) if len(rates) == len(answers) else None


def _numbers_of(levels: Sequence[str], has_no_answers: bool) -> list[float] | None:
    """For bare numbers that were read as text, since "Don't know" is among them or their ends are in words."""
    numbers = [number for number in map(number_of, levels) if number is not None]
    if len(set(numbers)) < len(levels):
        return None
    worded = [number for number, level in zip(numbers, levels, strict=True) if number_or_none(level) is None]
    if not worded:
        return numbers if has_no_answers else None
    landmarks = {min(numbers), (min(numbers) + max(numbers)) / 2, max(numbers)}
    # "4 or more" alone ends a count, and not a scale.
    has_worded_ends = min(numbers) in worded and max(numbers) in worded
    return numbers if has_worded_ends and landmarks.issuperset(worded) and len(worded) < len(levels) else None


def _heights_on(steps: _Steps, answers: Sequence[str]) -> list[float] | None:
    height_of = _heights_of(steps)
    return [height_of[answer] for answer in answers] if height_of.keys() >= set(answers) else None


def _is_no_answer_but_no_middle(level: str) -> bool:
    return may_be_no_answer(level) and (is_no_answer(level) or as_answer(level) not in words_of("scales.middle"))


def _has_a_spare_middle(ranking: Ranking) -> bool:
    """Whether an answer that may be none lacks a step of its own, with about as many above it as below."""
    heights = list(ranking.heights.values())
    for level, own in ranking.heights.items():
        below = sum(height < own for height in heights)
        above = sum(height > own for height in heights)
        is_the_middle = heights.count(own) == 1 and below and above and abs(above - below) <= 1
        if may_be_no_answer(level) and not is_the_middle:
            return True
    return False


# The columns of one scale


def _on_one_scale(rankings: Mapping[str, Ranking]) -> list[dict[str, Ranking]]:
    """In groups. Two questionnaires may both ask how often, in words of their own."""
    groups: dict[str, list[_Group]] = defaultdict(list)
    longest_first = sorted(rankings, key=lambda name: -len(rankings[name].heights))
    for name in longest_first:
        ranking = rankings[name]
        own = set(map(as_answer, ranking.heights))
        alike = groups[ranking.family]
        fitting = (group for group in alike if len(own - group.answers) <= _MOST_NEW_ANSWERS)
        group = next(fitting, None)
        if group is None:
            group = _Group(set(), {})
            alike.append(group)
        group.answers.update(own)
        group.members[name] = ranking
    return [group.members for alike in groups.values() for group in alike]


def _pooled(rankings: Collection[Ranking]) -> dict[str, float]:
    return {level: height for ranking in rankings for level, height in ranking.heights.items()}


def _is_a_scale(heights: Mapping[str, float]) -> bool:
    answers = [as_answer(level) for level in heights]
    is_bare_opposites = heights_by_degree(answers) is not None and not has_a_degree(answers)
    return len(set(heights.values())) >= FEWEST_STEPS and not is_bare_opposites


def _points(ranking: Ranking, pooled: Mapping[str, float]) -> tuple[Point, ...]:
    if ranking.family == _NUMBERED:
        return tuple(Point(level, ranking.heights[level]) for level in ranking.in_order)
    own = _standard_scale(ranking.heights)
    if own and len(own) == len(ranking.heights) >= _SELF_EVIDENT_STEPS:
        return _standard_points(own, ranking.heights)
    # The column's own spelling of an answer goes before that of another column.
    own_answers = set(map(as_answer, ranking.heights))
    others = {as_answer(level): level for level in pooled if as_answer(level) not in own_answers}
    heights = {level: pooled[level] for level in [*ranking.heights, *others.values()]}
    if standard := _standard_scale(heights):
        return _standard_points(standard, heights)
    steps = sorted(set(heights.values()))
    return tuple(Point(level, steps.index(heights[level]) + 1.0) for level in sorted(heights, key=heights.__getitem__))


def _standard_scale(heights: Mapping[str, float]) -> _Steps | None:
    """The shortest that has all these answers, and keeps them as far apart as they are."""
    answers = [as_answer(level) for level in heights]
    shown = len(set(heights.values()))
    for steps in _scales_of("scales.standard"):
        points = _heights_on(steps, answers)
        if points and len(set(points)) == shown > _SHOWN_SHARE * len(steps):
            return steps
    return None


def _standard_points(steps: _Steps, levels: Collection[str]) -> tuple[Point, ...]:
    points = []
    for number, spellings in enumerate(steps, 1):
        written = [level for level in levels if as_answer(level) in spellings]
        points += [Point(level, float(number)) for level in written or [spellings[0].capitalize()]]
    return tuple(points)


@cache
def _scales_of(kind: str) -> tuple[_Steps, ...]:
    """From the shortest."""
    scales = [tuple(tuple(step.split(" = ")) for step in entry.split(" < ")) for entry in words_of(kind)]
    return tuple(sorted(scales, key=lambda steps: (len(steps), steps)))


@cache
def _heights_of(steps: _Steps) -> dict[str, float]:
    return {spelling: float(height) for height, spellings in enumerate(steps, 1) for spelling in spellings}
