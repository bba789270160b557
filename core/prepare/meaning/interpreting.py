"""Each column as it is meant: without its missing codes, and with the words of a scale as numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import pyarrow.compute as pc

from core.base.tasks import Progress, Task
from core.prepare.facts import ColumnFacts, facts_of
from core.prepare.meaning.bands import band_order
from core.prepare.meaning.coded_columns import answer_labels, are_in_order, is_nominal
from core.prepare.meaning.missing_codes import default_codes
from core.prepare.meaning.questions import batteries, is_question
from core.prepare.meaning.scales import FEWEST_STEPS, MOST_LEVELS, Ranking, points_of, ranking_without_strays
from core.prepare.meaning.ticks import tick_boxes
from core.prepare.recipe import ColumnChoice
from core.prepare.suspects import Suspects
from core.prepare.values import amounts_under, blank_rows
from core.table.meaning import Measure, Wording
from core.table.table import Column, Table

#: A column with more levels than this is no scale, whichever of them may be strays.
_MOST_LEVELS_WITH_STRAYS = 40


@dataclass(frozen=True, eq=False, kw_only=True)
class Meant:
    """One column."""

    #: For working out the defaults only: it may have other values, and even cells, than the file.
    column: Column
    #: Of that column.
    facts: ColumnFacts
    #: What turns the file's column into this one. It has no role yet.
    choice: ColumnChoice
    wording: Wording
    #: The few levels that are not on its scale, and so count as blank.
    strays: tuple[str, ...] = ()


def interpret(table: Table, facts: Mapping[str, ColumnFacts], waiting: Progress) -> Task[dict[str, Meant]]:
    """By name, in the table's order. `facts` are of the columns as they were read."""
    codes = default_codes(table, facts)
    yield waiting
    rankings = _rankings(table)
    points = points_of(rankings) | tick_boxes(table, facts)

    meant = {}
    for column in table.columns:
        name = column.name
        choice = ColumnChoice(missing_codes=codes.get(name, ()), points=points.get(name, ()))
        strays: tuple[str, ...] = ()
        if choice.points and name in rankings:
            choice = replace(choice, missing_codes=rankings[name].no_answers)
            strays = _strays(column, rankings[name])
        as_meant = _as_meant(column, choice)
        own_facts = facts[name] if as_meant is column else facts_of(as_meant)
        wording = _with_order(column, rankings.get(name))
        meant[name] = Meant(column=as_meant, facts=own_facts, choice=choice, wording=wording, strays=strays)
        if as_meant is not column:
            yield waiting

    answered = [each for each in meant.values() if not each.choice.is_tick_box]
    in_batteries = batteries((each.column for each in answered), {name: each.facts for name, each in meant.items()})
    for each in answered:
        name = each.column.name
        measured = _with_measure(each, is_in_a_battery=name in in_batteries)
        is_asked = is_question(measured.column, measured.facts, is_in_a_battery=name in in_batteries)
        meant[name] = replace(measured, choice=replace(measured.choice, is_question=is_asked))
    return meant


def as_it_is(column: Column, facts: ColumnFacts) -> Meant:
    """For a column that has no codes, typing errors or scale, whatever it looks like."""
    plain_facts = replace(facts, suspects=Suspects(), limit=None)
    return Meant(column=column, facts=plain_facts, choice=ColumnChoice(), wording=column.meaning.wording)


def _rankings(table: Table) -> dict[str, Ranking]:
    """Of the columns of words that have an order."""
    rankings = {}
    for column in table.columns:
        # In a very short table, answers repeat too seldom for their column to be read as a category.
        is_short_text = column.kind == "text" and table.rows <= MOST_LEVELS
        if (column.kind == "category" or is_short_text) and (ranking := _ranking_of(column)):
            rankings[column.name] = ranking
    return rankings


def _ranking_of(column: Column) -> Ranking | None:
    categories = column.categories
    if len(categories.levels) > _MOST_LEVELS_WITH_STRAYS:
        return None
    rows = categories.counts()
    return ranking_without_strays(dict(zip(categories.levels, rows.tolist(), strict=True)))


def _strays(column: Column, ranking: Ranking) -> tuple[str, ...]:
    known = {*ranking.heights, *ranking.no_answers}
    return tuple(level for level in column.categories.levels if level not in known)


def _as_meant(column: Column, choice: ColumnChoice) -> Column:
    if choice.points:
        measure: Measure | None = None if choice.is_tick_box else "ordinal"
        meaning = replace(column.meaning, measure=measure)
        return replace(column, kind="number", values=amounts_under(column, choice), is_code=False, meaning=meaning)
    if not choice.missing_codes:
        return column
    if column.values is not None:
        return replace(column, values=amounts_under(column, choice))
    return replace(column, cells=pc.if_else(blank_rows(column, choice), "", column.cells))


def _with_order(column: Column, ranking: Ranking | None) -> Wording:
    wording = column.meaning.wording
    if column.kind != "category" or wording.order:
        return wording
    if ranking and len(ranking.heights) >= FEWEST_STEPS:
        return replace(wording, order=ranking.in_order)
    return replace(wording, order=band_order(column.categories.levels))


def _with_measure(meant: Meant, is_in_a_battery: bool) -> Meant:
    """Numbers that a statistical file labels or calls nominal are categories, unless they are a scale."""
    column = meant.column
    meaning = column.meaning
    if column.kind != "number" or meant.choice.points or not (meaning.measure or meaning.wording.value_labels):
        return meant
    codes = meant.choice.missing_codes
    if is_nominal(column, meant.facts, codes, is_in_a_battery=is_in_a_battery):
        category = replace(column, kind="category")
        return replace(meant, column=category, facts=facts_of(category), choice=replace(meant.choice, kind="category"))
    if are_in_order(list(answer_labels(column, codes).values())):
        return replace(meant, column=replace(column, meaning=replace(meaning, measure="ordinal")))
    if meaning.measure == "nominal":
        return replace(meant, column=replace(column, meaning=replace(meaning, measure=None)))
    return meant
