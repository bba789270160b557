"""Opens the editor for a step."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from core.base.text import Text
from core.steps.steps import Compute, RollUp, Step
from rimegui.dialogs.steps.compute_form import ComputeForm
from rimegui.dialogs.steps.editor import Purpose, StepEditor
from rimegui.dialogs.steps.filter_form import FilterForm
from rimegui.dialogs.steps.form import StepForm
from rimegui.dialogs.steps.roll_up_form import RollUpForm
from rimegui.dialogs.steps.spread_form import SpreadForm
from rimegui.state.app_state import AppState
from rimegui.state.step_drafts import StepDraft

Kind = Literal["filter", "compute", "roll_up", "spread"]

_EDITING = Text("editing the step")
_TITLES = {
    "filter": Text("Filter rows"),
    "compute": Text("Compute a column"),
    "roll_up": Text("Roll up"),
    "spread": Text("Spread into columns"),
}
_ADDING = {
    "filter": Text("filtering"),
    "compute": Text("computing a column"),
    "roll_up": Text("rolling up"),
    "spread": Text("spreading"),
}
_FORMS: dict[str, Callable[..., StepForm]] = {
    "filter": FilterForm,
    "compute": ComputeForm,
    "roll_up": RollUpForm,
    "spread": SpreadForm,
}


def edit_step(state: AppState, parent: QWidget, *, place: int, kind: Kind | None = None) -> StepEditor:
    """With `kind`, a new step goes in at `place`. Without, the step that is there is edited.

    Spreading a table that is rolled up already adds a measure to that roll-up.
    """
    # A double click asks twice.
    for editor in parent.window().findChildren(StepEditor):
        if editor.isVisible():
            return editor
    steps = state.recipe.stepping.steps
    roll_ups = [earlier for earlier, step in enumerate(steps[:place]) if isinstance(step, RollUp)]
    description = _ADDING[kind] if kind else _EDITING
    saved = None
    if kind is None:
        saved = steps[place]
        kind = _kind_of(saved)
    elif kind == "spread" and roll_ups:
        place = roll_ups[-1]
        saved = steps[place]
    draft = StepDraft(state, place, description, is_new=saved is None)
    purpose = Purpose(_TITLES[kind], partial(_FORMS[kind], saved=saved), is_roll_up=kind in ("roll_up", "spread"))
    editor = StepEditor(state, draft, purpose, parent)
    editor.open()
    return editor


def _kind_of(step: Step) -> Kind:
    if isinstance(step, RollUp):
        return "roll_up"
    return "compute" if isinstance(step, Compute) else "filter"
