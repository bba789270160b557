"""What the lists of a form's measures have in them."""

from collections.abc import Sequence
from functools import cached_property

from core.base.formatting import abridge, one_line, shorten
from core.base.text import tr
from core.jobs.drafted_steps import Incoming
from core.steps.choices.measures import SPREADS, SUMMARIES, amounts_in, summaries_for
from core.steps.choices.patterns import Amount, Listed, Pattern, find_listed
from core.steps.steps import Measure
from rimegui.dialogs.steps.form import Entries, column_entries

#: In characters, of an amount's formula.
_LONGEST_FORMULA = 80


class MeasureChoices:
    """All the measures share one, since a table may have thousands of columns."""

    def __init__(self, incoming: Incoming) -> None:
        self.incoming = incoming
        #: What a share is spread by until the user says otherwise.
        self.likely_spread: str | None = None
        self._amounts: dict[str, Amount] = {}

    def learn(self, measures: Sequence[Measure]) -> None:
        """Offer what these add up beside the columns."""
        for amount in amounts_in(measures, self.incoming.fields):
            self._amounts.setdefault(amount.formula, amount)

    def listed(self, formula: str) -> Listed | None:
        return find_listed(formula, SUMMARIES, self.incoming.fields, list(self._amounts.values()))

    def name_of(self, listed: Listed) -> str:
        subject = listed.subject
        if isinstance(subject, Amount):
            return listed.pattern.name(subject.name)
        return listed.pattern.name(self.incoming.titles.short(subject) if subject else "")

    def whats(self) -> Entries:
        entries: Entries = [(str(SUMMARIES[pattern]), pattern) for pattern in summaries_for(self.incoming.fields)]
        return [*entries, (tr("Formula"), None)]

    def subjects(self, pattern: Pattern) -> Entries:
        amounts = self._amounts.values() if "number" in pattern.types else ()
        columns = column_entries(self.incoming, pattern.columns(self.incoming.fields))
        return [*((_amount_title(amount), amount) for amount in amounts), *columns]

    def spreads(self, current: str | None) -> Entries:
        """The current one keeps its spelling. It is added if the list lacks it, as it may a script's."""
        found = find_listed(current, SPREADS, self.incoming.fields) if current else None
        usual = found.formula if found else None
        entries = [(title, current if formula == usual else formula) for title, formula in self._spreads]
        if current and not found:
            entries.append((one_line(current), current))
        return entries

    def spread_title(self, spread_by: str) -> str:
        found = find_listed(spread_by, SPREADS, self.incoming.fields)
        return self.incoming.spread_titles[found] if found else one_line(spread_by)

    @cached_property
    def _spreads(self) -> Entries:
        return [(title, way.formula) for way, title in self.incoming.spread_titles.items()]


def _amount_title(amount: Amount) -> str:
    return f"{abridge(amount.name)}: {shorten(amount.formula, _LONGEST_FORMULA)}"
