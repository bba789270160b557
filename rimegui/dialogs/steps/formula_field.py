"""How the forms use the box for a formula."""

from core.base.errors import UserError
from core.base.text import Text
from core.jobs.drafted_steps import Incoming
from core.steps.formulas.mistakes import Mistake
from rimegui.dialogs.steps.form import Unfinished
from rimegui.widgets.formula_edit import FormulaEdit


def formula_field(incoming: Incoming, formula: str, *, is_measure: bool = False, lines: int = 1) -> FormulaEdit:
    field = FormulaEdit(is_measure=is_measure, lines=lines)
    field.set_fields(incoming.fields)
    field.set_formula(formula)
    return field


def typed_formula(field: FormulaEdit, prompt: Text) -> str:
    """Raises `Unfinished`, with the prompt."""
    formula = field.formula().strip()
    if not formula:
        raise Unfinished(prompt, field)
    return formula


def point_at_mistake(field: FormulaEdit, error: UserError | None) -> None:
    """Underline it, if it is in this formula."""
    mistake = error if isinstance(error, Mistake) and error.formula.strip() == field.formula().strip() else None
    field.show_mistake(mistake)
    # The editor says every kind of problem in one place, where it moves no control.
    field.problem.hide()
