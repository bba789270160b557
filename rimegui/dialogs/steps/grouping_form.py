"""What the forms for a roll-up and for a spread share: the keys, the suggestions, and what is said of the result."""

from collections.abc import Sequence

from core.base.errors import UserError
from core.base.text import Text, plural
from core.jobs.drafted_steps import Crowded, Incoming, Suggestions
from core.steps.stepped_table import SteppedTable
from core.steps.steps import Measure, RollUp, Step
from rimegui.dialogs.steps.form import Outcome, Remedy, StepForm
from rimegui.dialogs.steps.formula_field import point_at_mistake
from rimegui.dialogs.steps.keys import KeysField
from rimegui.dialogs.steps.measure_controls import MeasureControls
from rimegui.dialogs.steps.narrowing import Narrowings
from rimegui.state.step_drafts import StepDraft

_MOST_CARRIED_NAMED = 6


class GroupingForm(StepForm):
    def __init__(self, draft: StepDraft, incoming: Incoming, keys: Sequence[str], *, is_spread: bool) -> None:
        super().__init__(draft, incoming)
        self._is_spread = is_spread
        self.keys = KeysField(incoming, keys)
        self.narrowings = Narrowings(incoming)
        self.keys.edited.connect(self._change_keys)
        self.narrowings.edited.connect(self.note_edit)
        self._ask_for_suggestions()

    def measures(self) -> tuple[Measure, ...]:
        """Raises `Unfinished`."""
        raise NotImplementedError

    def measure_controls(self) -> list[MeasureControls]:
        raise NotImplementedError

    def show_suggestions(self, suggestions: Suggestions) -> None:
        raise NotImplementedError

    def steps(self) -> tuple[Step, ...]:
        roll_up = RollUp(keys=self.keys.keys(), measures=self.measures())
        return (*self.narrowings.filters(), roll_up)

    def outcome(self, table: SteppedTable) -> Outcome:
        count = table.counts[-1]
        if self.incoming.has_lines:
            before = plural("{n:,} line", "{n:,} lines", count.before)
        else:
            before = plural("{n:,} row", "{n:,} rows", count.before)
        summary = plural("{n:,} row from {before}", "{n:,} rows from {before}", table.rows, before=before)

        carried = [name for name in table.named if table.origins.get(name) == "carried"]
        notes = []
        if count.without_key:
            notes.append(self._without_key_note(count.without_key))
        if carried:
            named = self.incoming.titles.quoted(carried, _MOST_CARRIED_NAMED)
            notes.append(Text("These come along, as each has one value for each row: {names}.", names=named))
        # The measures are what is being edited, and many columns may come along before them.
        others = [name for name in table.named if table.origins.get(name) != "carried"]
        return Outcome(summary, [*others, *carried], notes)

    def point_at(self, error: UserError | None) -> None:
        for parts in self.measure_controls():
            point_at_mistake(parts.formula, error if parts.is_formula else None)

    def remedy_for(self, error: UserError) -> Remedy | None:
        return self.narrowings.remedy(error) if isinstance(error, Crowded) else None

    def _without_key_note(self, n: int) -> Text:
        names = self.incoming.titles.quoted(self.keys.chosen)
        return plural(
            "{n:,} line is left out, as it has a blank in {names}.",
            "{n:,} lines are left out, as they have a blank in {names}.",
            n,
            names=names,
        )

    def _change_keys(self) -> None:
        if self.keys.chosen:
            self._ask_for_suggestions()
        self.note_edit()

    def _ask_for_suggestions(self) -> None:
        self.draft.suggest(self.keys.chosen, self._take_suggestions, to_spread=self._is_spread)

    def _take_suggestions(self, suggestions: Suggestions) -> None:
        self.keys.show_likely(suggestions.likely_keys, suggestions.keys)
        self.show_suggestions(suggestions)
        self.changed.emit()
