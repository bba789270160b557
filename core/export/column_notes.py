"""The report's table of columns: what each is called, and how it was read and prepared."""

from core.base.formatting import readable
from core.base.text import tr
from core.export.grids import Cell, Grid
from core.export.public import Public
from core.prepare.recipe import ROLES, Recipe
from core.prepare.value_titles import ValueTitles
from core.prepare.values import is_amount
from core.table.codes import code_text
from core.table.meaning import MissingCode

#: A scale of up to so many words is quicker to read again than to look up.
_SHORT_SCALE = 2


def columns_grid(public: Public) -> Grid:
    """A column keeps its name here, by which the run can be repeated. Labels stand beside it, if there are any."""
    result = public.findings.result
    recipe = result.recipe
    titles = public.findings.titles
    has_labels = any(titles.full(name) != name for name in recipe.columns)
    first_with_scale: dict[str, str] = {}
    rows = []
    for name, choice in recipe.columns.items():
        notes = [str(public.treatments[name])]
        is_measured = choice.role != "ignore" and is_amount(result.table.named[name], choice)
        if is_measured and (scale := _scale_note(titles.values(name))):
            first = first_with_scale.setdefault(scale, name)
            is_repeated = first != name and len(titles.values(name).words) > _SHORT_SCALE
            notes.append(tr("on the scale of “{name}”", name=titles.short(first)) if is_repeated else scale)
        notes += _other_notes(recipe, name, titles.values(name))
        row: list[Cell] = [name, str(ROLES[choice.role]), tr("; ").join(notes)]
        if has_labels:
            row.insert(1, "" if titles.full(name) == name else titles.full(name))
        rows.append(row)
    label_heading = [tr("Label")] if has_labels else []
    return Grid(tr("Columns"), [tr("Column"), *label_heading, tr("Role"), tr("Treatment")], rows)


def _scale_note(titles: ValueTitles) -> str:
    """What each answer counts as. Empty for a plain amount."""
    points = sorted(titles.choice.points, key=lambda point: point.value)
    if titles.is_tick_box:
        steps = [(value, tr("Ticked") if level else tr("Not ticked")) for level, value in points]
    elif points:
        steps = [(value, titles.level(level) or tr("(blank)")) for level, value in points]
    else:
        steps = list(titles.words.items())
    return tr(", ").join(f"{word} = {value:g}" for value, word in steps)


def _other_notes(recipe: Recipe, name: str, titles: ValueTitles) -> list[str]:
    choice = recipe.columns[name]
    notes = [tr("{code} counts as blank", code=_code_with_label(code, titles)) for code in choice.missing_codes]
    limit = recipe.preparation.limit_of(choice)
    if limit is not None and choice.role != "ignore":
        notes.append(tr("values beyond ±{limit} count as blank", limit=readable(limit)))
    if choice.role == "use" and choice.weight != 1:
        notes.append(tr("weight {weight:g}", weight=choice.weight))
    return notes


def _code_with_label(code: MissingCode, titles: ValueTitles) -> str:
    text = code_text(code)
    label = titles.level(text).removesuffix(f" ({text})")
    return text if label == text else tr("{number} ({word})", number=text, word=label)
