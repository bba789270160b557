"""How a table's numbers were read is saved with the table and with the model."""

from dataclasses import asdict, replace

import pytest
from support.models import explanation_of
from support.tables import inspection_of

from core.base.tasks import finish
from core.model.history import HistoryEntry
from core.project.loading import open_project
from core.project.number_styles import unpack_number_style
from core.project.project import Project
from core.project.saving import save_project
from core.table.number_style import NumberStyle

TABLE = """mass;pace;sleep;spend;income;sales
40 kg;6:18;7:30; -   ;2.500-;517
900 g;5:02;8:15; 7 ;250.000+;5.100
50 kg;4:40;6:00; 9 ;45.300;799
"""


def test_styles_and_marks_come_back(tmp_path):
    explanation = explanation_of(TABLE)
    result = explanation.result
    runs = [HistoryEntry(result, explanation.model)]
    project = Project(explanation.model, table=result.table, recipe=result.recipe, runs=runs, current=0)

    finish(save_project(project, tmp_path / "a.rime"))
    reopened = finish(open_project(tmp_path / "a.rime"))

    assert reopened.model.notations == explanation.model.notations
    assert [column.number_style for column in reopened.table.columns] == [
        NumberStyle(form="units", unit="kg"),
        NumberStyle(form="duration"),
        NumberStyle(form="duration", clock_has_hours=True),
        NumberStyle(dash_is_zero=True),
        NumberStyle(form="flags", minus_is_bound=True),
        NumberStyle(),
    ]
    assert reopened.table.named["sales"].decimal_basis == "sizes"


def test_the_order_of_day_and_month_that_a_model_gave_comes_back(tmp_path):
    inspection = inspection_of("day,x\n01/02/2024,1\n03/04/2024,2\n")
    day, x = inspection.table.columns
    table = replace(inspection.table, columns=(replace(day, day_first=False), x))

    finish(save_project(Project(None, table=table, recipe=inspection.recipe), tmp_path / "a.rime"))

    assert [column.day_first for column in finish(open_project(tmp_path / "a.rime")).table.columns] == [False, None]


def test_an_unknown_form_is_refused():
    with pytest.raises(ValueError):
        unpack_number_style({**asdict(NumberStyle()), "form": "roman"})
