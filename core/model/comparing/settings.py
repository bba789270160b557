"""What differs between the settings of two runs, in the words of the window."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, NamedTuple

from core.base.formatting import listing, one_line, readable
from core.base.params import Setting
from core.base.text import Text, tr
from core.engine.assigners.edited import found_k
from core.engine.methods.catalogue import METHODS
from core.prepare.recipe import ROLES, ColumnChoice, Recipe
from core.prepare.titles import Titles
from core.run.result import Result
from core.steps.describing import step_text
from core.steps.stepped_table import SteppedTable, lines_of, stepping_of
from core.steps.steps import Measure, Reading, RollUp, Step
from core.table.codes import code_text
from core.table.dates import as_date
from core.table.meaning import MissingCode, Point
from core.table.table import KINDS, Table, number_as_level

#: Stands for a step, a column or a setting that one of the runs does not have.
NOT_THERE = "–"

#: A setting shows all the digits that were typed.
_DIGITS = 12
_MOST_LISTED = 12


class Difference(NamedTuple):
    what: str
    before: str
    after: str


def differences(before: Result, after: Result) -> list[Difference]:
    """In the order of the window's left side."""
    return [
        *table_differences(before.table, after.table),
        *_column_differences(before.recipe, after.recipe),
        *_unequal(_settings(before), _settings(after)),
        *_method_differences(before.recipe, after.recipe),
        *_unequal(_circumstances(before), _circumstances(after)),
    ]


def table_differences(before: Table, after: Table) -> list[Difference]:
    """In their files, and in the steps that made them."""
    return [
        *_unequal(_source(before), _source(after)),
        *_step_differences(stepping_of(before).steps, stepping_of(after).steps),
        *_unequal(_step_inputs(before), _step_inputs(after)),
    ]


class _Said(NamedTuple):
    """A value, which is what is compared, and how it reads, which may leave some of it out."""

    value: object
    text: str


#: By label.
_Facts = dict[str, _Said]


def _plain(text: object) -> _Said:
    return _Said(str(text), str(text))


def _unequal(before: _Facts, after: _Facts) -> Iterator[Difference]:
    absent = _plain(NOT_THERE)
    for what in before | after:
        one, other = before.get(what, absent), after.get(what, absent)
        if one.value != other.value:
            yield Difference(what, one.text, other.text)


# Declared settings


def _settings(result: Result) -> _Facts:
    """Where Auto has made a choice, that is given too."""
    recipe = result.recipe
    facts = {
        str(setting.label): _declared(setting, recipe.setting(name)) for name, setting in recipe.settings().items()
    }
    chosen = {
        "k": found_k(result.fit.assigner) if recipe.search.k is None else None,
        "method": METHODS[result.method].label if result.fit.choice else None,
    }
    for name, choice in chosen.items():
        if choice is not None:
            facts[str(recipe.settings()[name].label)] = _plain(tr("Auto: {choice}", choice=choice))
    return facts


def _method_differences(before: Recipe, after: Recipe) -> Iterator[Difference]:
    """A setting that only one of the methods has is listed if it was changed from its default."""
    both = (before.search.params, after.search.params)
    common = set.intersection(*(set(params.settings()) for params in both))
    facts = (
        {
            str(setting.label): _declared(setting, params.setting(name))
            for name, setting in params.settings().items()
            if name in common or params.setting(name) != setting.default
        }
        for params in both
    )
    return _unequal(*facts)


def _declared(setting: Setting, value: Any) -> _Said:
    if value is None:
        return _Said(value, str(setting.auto or Text("None")))
    return _Said(value, str(setting.choices[value]) if setting.choices else _value_text(value))


def _value_text(value: object) -> str:
    if isinstance(value, bool):
        return tr("Yes") if value else tr("No")
    if value is None:
        return tr("None")
    return readable(value, _DIGITS) if isinstance(value, int | float) else str(value)


def _circumstances(result: Result) -> _Facts:
    """What else can change a result, or what is said of it."""
    recipe = result.recipe
    return {
        tr("Rows that you left out"): _rows(recipe.preparation.excluded),
        tr("Rows left out as totals of the others"): _rows(recipe.preparation.aggregates),
        tr("True labels"): _plain(_value_text(recipe.truth)),
        tr("Merged or split by hand"): _plain(_edits_text(result)),
        tr("Stopped early"): _plain(_value_text(result.stopped)),
        tr("Refitted from earlier centres"): _plain(_value_text(result.refitted)),
    }


def _edits_text(result: Result) -> str:
    groups = result.edits.regroupings if result.edits else []
    return "; ".join(f"{_numbers(group.found)} → {_numbers(group.final)}" for group in groups) or tr("None")


def _numbers(clusters: Sequence[int]) -> str:
    return _listed([cluster + 1 for cluster in clusters])


def _rows(rows: Sequence[int]) -> _Said:
    return _Said(rows, _listed([row + 1 for row in rows]))


def _listed(items: Sequence[object]) -> str:
    return listing(items, _MOST_LISTED) or tr("None")


# Columns


def _codes_text(codes: Sequence[MissingCode]) -> str:
    return _listed([code_text(code) for code in codes])


def _points_text(points: Sequence[Point]) -> str:
    return _listed([f"{point.level or tr('(blank)')} = {number_as_level(point.value)}" for point in points])


def _coordinate_text(coordinate: str | None) -> str:
    return {"latitude": tr("Latitude"), "longitude": tr("Longitude"), None: tr("None")}[coordinate]


#: The words for each field of a `ColumnChoice` or a `Reading` that is not declared as a setting. None is for a number
#: that only links columns, and shifts when another column is added. A test fails on a field that is missing here.
FIELD_WORDS: Mapping[str, tuple[Text, Callable[[Any], object]] | None] = {
    "role": (Text("Role"), ROLES.get),
    "kind": (Text("Kind"), lambda kind: KINDS[kind] if kind else tr("As it was read")),
    "missing_codes": (Text("Missing codes"), _codes_text),
    "points": (Text("Points"), _points_text),
    "is_question": (Text("A survey's question"), _value_text),
    "limit": (Text("Typing errors from"), _value_text),
    "coordinate": (Text("Part of a place"), _coordinate_text),
    "as_numbers": (Text("Taken for numbers"), _value_text),
    "place": None,
    "copy_group": None,
}


def _field_facts(choice: ColumnChoice | Reading) -> _Facts:
    facts = {}
    for field in fields(choice):
        value = getattr(choice, field.name)
        if setting := field.metadata.get("setting"):
            facts[str(setting.label)] = _declared(setting, value)
        elif words := FIELD_WORDS[field.name]:
            label, text_of = words
            facts[str(label)] = _Said(value, str(text_of(value)))
    return facts


def _column_differences(before: Recipe, after: Recipe) -> Iterator[Difference]:
    """Columns that changed alike share a line. Those that neither run looked at have none."""
    titles = (Titles(before), Titles(after))
    alike = defaultdict(list)
    for name in dict.fromkeys([*before.names("use", "describe"), *after.names("use", "describe")]):
        title = titles[name in after.columns].short(name)
        for difference in _choice_differences(before.columns.get(name), after.columns.get(name)):
            alike[difference].append(title)
    for difference, columns in alike.items():
        yield difference._replace(what=tr("{setting}: {columns}", setting=difference.what, columns=_listed(columns)))


def _choice_differences(before: ColumnChoice | None, after: ColumnChoice | None) -> Iterator[Difference]:
    if before is None or after is None:
        roles = (str(ROLES[choice.role]) if choice else NOT_THERE for choice in (before, after))
        yield Difference(tr("Role"), *roles)
    elif before != after:
        yield from _unequal(_field_facts(before), _field_facts(after))


# The table and its steps


def _source(table: Table) -> _Facts:
    names = [part.name for part in table.source.parts] or [table.source.name]
    return {
        tr("Source"): _Said(names, _listed(names)),
        tr("Rows of the source"): _plain(f"{lines_of(table).rows:,}"),
    }


def _step_inputs(table: Table) -> _Facts:
    facts = {}
    for name, reading in stepping_of(table).readings.items():
        changed = _field_facts(reading).items() - _field_facts(Reading()).items()
        for what, said in sorted(changed, key=lambda fact: fact[0]):
            facts[tr("{setting} in the steps: {column}", setting=what, column=name)] = said
    if isinstance(table, SteppedTable) and table.counted_to:
        dates = sorted({as_date(day) for _, day in table.counted_to})
        facts[tr("Days are counted to")] = _plain(_listed(dates))
    return facts


def _step_differences(before: Sequence[Step], after: Sequence[Step]) -> Iterator[Difference]:
    """Steps that both have are lined up, so that one more at the start does not make all the others differ."""
    matcher = SequenceMatcher(a=[_outline(step) for step in before], b=[_outline(step) for step in after])
    for _, start, end, own_start, own_end in matcher.get_opcodes():
        for one, other in zip_longest(before[start:end], after[own_start:own_end]):
            if _outline(one) != _outline(other):
                yield Difference(tr("Step"), _step_text(one), _step_text(other))
            if isinstance(one, RollUp) and isinstance(other, RollUp):
                yield from _unequal(_measures(one), _measures(other))


def _outline(step: Step | None) -> object:
    """A roll-up's measures are compared one by one."""
    return step.keys if isinstance(step, RollUp) else step


def _step_text(step: Step | None) -> str:
    return str(step_text(step, most_values=_MOST_LISTED)) if step else NOT_THERE


def _measures(step: RollUp) -> _Facts:
    return {tr("Measure: {name}", name=measure.name): _plain(_formula(measure)) for measure in step.measures}


def _formula(measure: Measure) -> str:
    formula = one_line(measure.formula)
    return (
        tr("{formula} for each {column}", formula=formula, column=measure.spread_by) if measure.spread_by else formula
    )
