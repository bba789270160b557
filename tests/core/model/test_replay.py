import numpy as np
from support.tables import table_of

from core.model.replay import replay_of
from core.steps.plan import Field, Layout, Plan
from core.steps.stepped_table import SteppedTable
from core.steps.steps import Stepping
from core.table.dates import as_date

LOG = "Name;Day;Sales;Note\nAnn;31/01/2024;1,5;a\nAnn;02/02/2024;2,5;b\nBob;01/03/2024;3;c\n"


def test_a_replay_knows_how_the_inputs_were_written_but_no_name():
    lines = table_of(LOG)
    types = {"Name": "text", "Day": "date", "Sales": "number"}
    plan = Plan(
        stepping=Stepping(),
        inputs={name: Field(name=name, type=kind) for name, kind in types.items()},
        layouts={0: Layout(carried=(), measured=())},
    )
    table = SteppedTable(
        lines.columns,
        lines.source,
        lines=lines,
        plan=plan,
        counts=(),
        row_of_line=np.array([0, 0, 1]),
        leaving_step=np.full(3, -1),
        counted_to=(),
        origins={},
        made=frozenset(),
    )

    replay = replay_of(table)

    assert replay.columns == ("Name", "Day", "Sales", "Note")
    assert replay.notations.of("Day").day_first
    assert replay.notations.of("Sales").decimals == (",",)
    assert "Ann" not in repr(replay)
    assert as_date(replay.period.first) == "2024-01-31"
    assert replay_of(lines) is None
