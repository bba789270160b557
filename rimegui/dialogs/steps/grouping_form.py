"""What the forms for a roll-up and for a spread share: the keys, the suggestions, and what is said of the result."""

from core.base.errors import UserError
from core.base.text import Text, plural
from core.jobs.drafted_steps import SUGGESTING, Crowded, Incoming, Suggestions, Trial
from core.prepare.offers.offer import Offer
from core.steps.steps import Measure, RollUp, Step
from rimegui.dialogs.steps.form import Outcome, Pending, Remedy, StepForm
from rimegui.dialogs.steps.formula_field import point_at_mistake
from rimegui.dialogs.steps.keys import KeysField
from rimegui.dialogs.steps.measure_choices import MeasureChoices
from rimegui.dialogs.steps.measure_controls import MeasureControls
from rimegui.dialogs.steps.narrowing import Narrowings
from rimegui.state.step_drafts import StepDraft

_MOST_CARRIED_NAMED = 6


class GroupingForm(StepForm):
    def __init__(self, draft: StepDraft, incoming: Incoming, saved: RollUp | None) -> None:
        super().__init__(draft, incoming)
        #: Until the user touches them, new measures are those that are suggested for the keys.
        self.follows_suggestions = True
        self._awaits_suggestions = False
        self._offer: Offer | None = None
        self.choices = MeasureChoices(incoming)
        self.choices.learn(saved.measures if saved else ())
        self.keys = KeysField(incoming, [incoming.name_of(key) for key in saved.keys] if saved else [])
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
        if self.follows_suggestions and self._awaits_suggestions:
            raise Pending(SUGGESTING.phase, self.keys)
        roll_up = RollUp(keys=self.keys.keys(), measures=self.measures())
        return (*self.narrowings.filters(), roll_up)

    def outcome(self, trial: Trial) -> Outcome:
        count = trial.count
        if self.incoming.has_lines:
            before = plural("{n:,} line", "{n:,} lines", count.before)
        else:
            before = plural("{n:,} row", "{n:,} rows", count.before)
        summary = plural("{n:,} row from {before}", "{n:,} rows from {before}", count.after, before=before)

        origins = trial.first_rows.origins
        carried = [name for name in trial.first_rows.named if origins.get(name) == "carried"]
        notes = self._pitfall_notes()
        if carried:
            named = self.incoming.titles.quoted(carried, _MOST_CARRIED_NAMED)
            notes.append(Text("These come along, being the same in all of a row’s lines: {names}.", names=named))
        # The measures are what is being edited, and many columns may come along before them.
        others = [name for name in trial.first_rows.named if origins.get(name) != "carried"]
        return Outcome(summary, [*others, *carried], notes)

    def point_at(self, error: UserError | None) -> None:
        for parts in self.measure_controls():
            point_at_mistake(parts.formula, error if parts.is_formula else None)

    def remedy_for(self, error: UserError) -> Remedy | None:
        return self.narrowings.remedy(error) if isinstance(error, Crowded) else None

    def note_edited_measure(self) -> None:
        self.follows_suggestions = False
        self.note_edit()

    def _pitfall_notes(self) -> list[Text]:
        pitfall = self._offer.pitfall_for(self.keys.chosen) if self._offer else None
        if not self._offer or not pitfall:
            return []
        text = Text(
            "{pitfall} For steps that put this right, cancel and choose “{question}” in the Table menu.",
            pitfall=pitfall,
            question=self._offer.question,
        )
        return [text]

    def _change_keys(self) -> None:
        if self.keys.chosen:
            self._ask_for_suggestions()
        self.note_edit()

    def _ask_for_suggestions(self) -> None:
        self._awaits_suggestions = True
        self.draft.suggest(self.keys.chosen, self._take_suggestions, failed=self._do_without)

    def _take_suggestions(self, suggestions: Suggestions) -> None:
        self._awaits_suggestions = False
        self._offer = suggestions.inspection.offer
        had_keys = bool(self.keys.chosen)
        self.keys.show_likely(suggestions.likely_keys, suggestions.keys)
        self.choices.learn([*suggestions.measures, *suggestions.spreads])
        self.choices.likely_spread = suggestions.spreads[0].spread_by if suggestions.spreads else None
        self.show_suggestions(suggestions)
        if self.follows_suggestions or not had_keys:
            self.changed.emit()

    def _do_without(self, error: UserError) -> None:
        """Whatever kept the table from being looked at will show when the step is tried."""
        self._awaits_suggestions = False
        self.changed.emit()
