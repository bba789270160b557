"""Sets aside the columns that are not traits of the rows, and chooses among the rest."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from core.base.names import name_key
from core.base.text import Text
from core.prepare.facts import ColumnFacts
from core.prepare.roles.default import Default, describe, ignore, use
from core.prepare.roles.evidence import Evidence, Pairing, evidence_of
from core.prepare.roles.fieldwork import find_design, find_fieldwork
from core.prepare.roles.identifiers import naming_default, thing_named
from core.prepare.roles.margins import find_margins
from core.prepare.roles.notes import find_notes
from core.prepare.roles.outcomes import MOST_CLASSES, find_outcomes, is_truth
from core.prepare.roles.periods import find_periods
from core.prepare.roles.questions import find_background
from core.prepare.roles.series_summaries import find_series_summaries
from core.prepare.roles.survey_tools import find_form_statuses
from core.prepare.roles.totals import find_totals
from core.prepare.roles.unusable import is_mostly_blank, unusable_default
from core.prepare.roles.weights import find_replicates, find_weights
from core.table.table import Table

#: Categories are clustered on only when they outnumber the number columns, and there are fewer of those than this.
ENOUGH_NUMBERS = 8
#: A category with more levels than this is clustered on only if nothing else is left.
MOST_USED_LEVELS = 30


class _Decisions:
    """The defaults so far. A column keeps the first that it is given."""

    def __init__(self, columns: Sequence[Evidence]) -> None:
        self._columns = columns
        self.defaults: dict[str, Default] = {}

    def undecided(self) -> list[Evidence]:
        return [column for column in self._columns if column.name not in self.defaults]

    def decide(self, name: str, default: Default | None) -> None:
        if default is not None:
            self.defaults.setdefault(name, default)

    def decide_all(self, columns: Iterable[Evidence], default: Default) -> None:
        for column in columns:
            self.decide(column.name, default)


def default_roles(table: Table, facts: Mapping[str, ColumnFacts]) -> dict[str, Default]:
    """Each column's default, in the table's order."""
    columns = evidence_of(table, facts)
    decisions = _Decisions(columns)
    is_our_export = any(name_key(name) == "cluster name" for name in table.named)
    for column in columns:
        decisions.decide(column.name, unusable_default(column, is_our_export) or _declared_default(column))
    fieldwork = find_fieldwork(columns)
    _set_aside_bookkeeping(decisions, columns, fieldwork)
    _set_aside_names_and_outcomes(decisions, columns)

    decisions.decide_all(filter(is_mostly_blank, decisions.undecided()), describe(Text("Mostly blank")))
    totals = find_totals(decisions.undecided(), has_fieldwork=bool(fieldwork))
    decisions.decide_all(totals, describe(Text("A total of the answers")))
    decisions.decide_all(find_background(decisions.undecided()), describe(Text("Respondent’s background")))
    for name, default in find_series_summaries(table, decisions.undecided()).items():
        decisions.decide(name, default)
    candidates = decisions.undecided()
    chosen = _choose_among(candidates) if candidates else _use_numbered_categories(columns, decisions.defaults)
    defaults = decisions.defaults | chosen
    return {name: defaults[name] for name in table.named}


def _declared_default(column: Evidence) -> Default | None:
    if column.column.meaning.purpose == "meta":
        return describe(Text("The file marks it as meta"))
    if column.column.meaning.purpose == "source":
        return describe(Text("Says which file or sheet the row came from"))
    if is_truth(column):
        return describe(Text("Looks like the true labels"), column.is_whole and column.distinct <= MOST_CLASSES)
    return None


def _set_aside_bookkeeping(decisions: _Decisions, columns: Sequence[Evidence], fieldwork: list[Evidence]) -> None:
    """The columns that are about how the table was made."""
    weights = find_weights(columns)
    decisions.decide_all(weights + find_replicates(columns, weights), ignore(Text("A survey weight")))
    running = fieldwork + find_design(columns, weights) + find_form_statuses(columns)
    decisions.decide_all(running, ignore(Text("How the survey was run")))
    decisions.decide_all(find_notes(columns), ignore(Text("Notes on the figures")))
    decisions.decide_all(find_margins(columns), ignore(Text("A margin of error")))
    for name, default in find_periods(columns).items():
        decisions.decide(name, default)


def _set_aside_names_and_outcomes(decisions: _Decisions, columns: Sequence[Evidence]) -> None:
    naming = {column: naming_default(column, columns) for column in decisions.undecided()}
    # "Loan status" may be both a code and an outcome, and the outcome says more.
    could_be_outcomes = [column for column, default in naming.items() if not default or default.choice.role != "ignore"]
    decisions.decide_all(find_outcomes(could_be_outcomes, columns), describe(Text("Looks like an outcome")))
    for column, default in naming.items():
        decisions.decide(column.name, default)


def _choose_among(candidates: Sequence[Evidence]) -> dict[str, Default]:
    """Of the columns that could be clustered on, every number column is, and the categories if they are needed."""
    numbers = sum(column.is_number for column in candidates)
    categories = [column for column in candidates if column.is_category and column.distinct <= MOST_USED_LEVELS]
    needs_categories = numbers == 0 or numbers < min(len(categories), ENOUGH_NUMBERS)
    originals = _originals_of_copies(categories) if needs_categories else {}

    defaults = {}
    for column in candidates:
        if column.is_number:
            default = use(_reason_to_use(column))
        elif column.distinct > MOST_USED_LEVELS and (numbers or categories):
            default = describe(Text("Too many categories"))
        elif column in originals:
            default = describe(Text("Says the same as “{name}”", name=originals[column].name))
        elif needs_categories:
            default = use(Text("Few number columns"))
        else:
            default = describe(Text("Only numbers are used"))
        defaults[column.name] = default
    return defaults


def _reason_to_use(number: Evidence) -> Text:
    if number.distinct == 2:
        return Text("Two values")
    return Text("An ordered scale") if number.is_scale else Text("Amounts that vary")


def _originals_of_copies(categories: Sequence[Evidence]) -> dict[Evidence, Evidence]:
    """For each category that only abbreviates another one, as "Unit code" does "Unit", that other one."""
    alike = defaultdict(list)
    for column in categories:
        alike[thing_named(column.own_name), column.distinct].append(column)
    originals: dict[Evidence, Evidence] = {}
    for group in alike.values():
        original = max(group, key=lambda column: sum(map(len, column.column.categories.levels)))
        originals |= {
            column: original for column in group if column is not original and Pairing(column, original).is_one_to_one
        }
    return originals


def _use_numbered_categories(columns: Sequence[Evidence], defaults: Mapping[str, Default]) -> dict[str, Default]:
    """A table that has nothing else is clustered on the numbers that stand for categories."""
    return {
        column.name: use(Text("Few number columns"), as_category=True)
        for column in columns
        if defaults[column.name].choice.kind == "category" and not is_truth(column)
    }
