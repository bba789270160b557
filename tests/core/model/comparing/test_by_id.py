"""Matching the rows of two tables by an ID."""

import pytest
from support.models import rows_of
from support.stepping import per, stepped
from support.tables import inspection_of, table_of, table_with

from core.base.errors import UserError
from core.base.tasks import finish
from core.model.comparing.by_id import pair_by_id
from core.model.comparing.id_columns import IdColumns, default_ids
from core.model.comparing.pairing import UNMATCHED
from core.prepare.inspection import inspect_table
from core.steps.stepped_table import NOWHERE


def paired(before, after):
    """The pairs of rows, and each notice with whether it warns."""
    tables = [table_with(ID=ids, x=range(len(ids))) for ids in (before, after)]
    pairing = finish(pair_by_id(*tables, IdColumns(("ID",), ("ID",))))
    pairs = list(zip(pairing.before.tolist(), pairing.after.tolist(), strict=True))
    return pairs, [(str(notice), notice.warning) for notice in pairing.notices]


def test_ids_that_are_written_alike_need_no_notice():
    assert paired(["a1", "a2", "a3"], ["a3", "a4", "a1"]) == ([(2, 0), (NOWHERE, 1), (0, 2), (1, NOWHERE)], [])


@pytest.mark.parametrize(
    ("before", "after"),
    [("007", "7"), ("7.0", "7"), ("'007", "7"), ("1,234", "1234"), ("ab 12", "AB12"), ("ＡＢ１", "ab1"), ("00", "0")],
)
def test_another_way_of_writing_an_id_is_matched_and_mentioned(before, after):
    pairs, notices = paired([before, "99"], ["99", after])

    assert pairs == [(1, 0), (0, 1)]
    assert notices == [(f"1 ID is matched although it is written differently: “{before}” and “{after}”.", False)]


@pytest.mark.parametrize(
    ("before", "after"), [("70", "7"), ("1.10", "1.1"), ("A-1", "A1"), ("12345678901234567890", "12345678901234567891")]
)
def test_other_ids_are_not_matched(before, after):
    assert paired([before, "99"], ["99", after])[0] == [(1, 0), (NOWHERE, 1), (0, NOWHERE)]


def test_a_repeated_id_is_set_aside_in_both_tables():
    pairs, notices = paired(["a1", "a2", "a2 "], ["a2", "a1"])

    assert pairs == [(UNMATCHED, 0), (0, 1), (1, UNMATCHED), (2, UNMATCHED)]
    assert notices == [
        ("1 ID is on several rows of one table, so no row that has it is matched (3 in all): “a2”", True)
    ]


def test_blanks_are_not_each_other():
    pairs, notices = paired(["a1", "", "a2"], ["N/A", "a1", "a2"])

    assert pairs == [(UNMATCHED, 0), (0, 1), (2, 2), (1, UNMATCHED)]
    assert notices == [("2 rows have no “ID”, so they are not matched.", True)]


def test_where_case_tells_two_rows_apart_only_the_very_spelling_is_matched():
    pairs, [(notice, warns)] = paired(["aB", "ab"], ["ab", "aB", "AB"])

    assert pairs == [(1, 0), (0, 1), (UNMATCHED, 2)]
    assert warns
    assert notice.endswith("differs from others only in case, spaces or zeros: “AB”")


def test_a_column_with_few_or_no_common_values_is_doubted():
    assert paired(["a1"], ["a2"])[1] == [("No ID is in both tables. Is this the right column?", True)]
    assert paired(range(20), range(19, 39))[1] == [("Only 1 ID is in both tables. Is this the right column?", True)]


def test_a_column_that_tells_no_row_apart_is_refused():
    with pytest.raises(UserError, match="every value is blank or repeated"):
        paired(["n", "n", "s", "s"], ["n", "s"])


def test_the_keys_of_a_roll_up_are_the_id_together():
    before = stepped(table_with(A=["x", "x", "y"], B=["01", "02", "01"], v=[1, 2, 3]), per("A", "B", v="sum([v])"))
    after = table_with(a=["Y", "X"], b=[1, 2], v=[5, 6])

    ids = finish(default_ids(before, after, finish(inspect_table(before)).recipe, {}))

    assert ids == (("A", "B"), ("a", "b"))
    assert finish(pair_by_id(before, after, ids)).before.tolist() == [2, 1, 0]


NAMES = [f"Person {letter}" for letter in "abcdefghijkl"]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"Name": NAMES, "Shop ID": [1, 2] * 6, "CustomerId": range(100, 112)}, "CustomerId"),
        ({"Shop ID": [1, 2] * 6, "Name": NAMES}, "Name"),
        ({"n": range(1, 13), "Town": ["Ely", "Rye"] * 6}, None),
    ],
)
def test_the_default_id_names_each_row_and_is_no_amount_or_row_number(columns, expected):
    rows = rows_of(Spend=[3.5 * n**2 for n in range(12)], **columns)
    inspection = inspection_of(rows)

    ids = finish(default_ids(inspection.table, table_of(rows), inspection.recipe, {}))

    assert ids == (expected and ((expected,), (expected,)))
