"""What `inspect --json` prints. As in `as_json`, scripts rely on these keys. It loads none of the analyses."""

from dataclasses import asdict

from core.prepare.inspection import Inspection
from core.prepare.recipe import Recipe
from core.table.table import Part


def inspection_json(inspection: Inspection, recipe: Recipe) -> dict[str, object]:
    table = inspection.table
    return {
        "rows": table.rows,
        "columns": [_column_json(inspection, recipe, name) for name in table.named],
        "notices": [str(notice) for notice in inspection.notices(recipe)],
        "read_as": asdict(table.source.options),
        "sheets": table.source.sheets,
        "parts": [_part_json(part) for part in table.source.parts],
    }


def _part_json(part: Part) -> dict[str, object]:
    return {
        "name": part.name,
        "file": str(part.source.path or part.source.name),
        "rows": part.rows,
        "read_as": asdict(part.source.options),
    }


def _column_json(inspection: Inspection, recipe: Recipe, name: str) -> dict[str, object]:
    choice = recipe.columns[name]
    wording = recipe.wording(name)
    content: dict[str, object] = {
        "name": name,
        "kind": inspection.kind(name, recipe),
        "role": choice.role,
        "reason": str(inspection.reason(recipe, name)),
        "missing": inspection.blank_cells.count(name, choice),
    }
    if content["kind"] == "number":
        content["mean"] = inspection.mean(name, recipe)
    meaning = {
        "label": wording.label,
        "value_labels": wording.value_labels,
        "order": wording.order,
        "unit": wording.unit,
        "missing_codes": choice.missing_codes,
        "points": dict(choice.points),
    }
    return content | {key: value for key, value in meaning.items() if value}
