"""Undo keeps every change of the steps, but not every table."""

import gc
import weakref

import pytest
from support.holding import Hold
from support.order_log import PER_CUSTOMER
from support.screen import check_screen_agrees_with_document
from support.stepping_window import NOT_THE_WEST, give_steps

from core.steps.stepped_table import lines_of
from core.steps.steps import RangeFilter
from rimegui.state import released_tables

LOWEST_SALES = (50, 100, 400)


@pytest.fixture
def no_room(monkeypatch):
    monkeypatch.setattr(released_tables, "MOST_BYTES", 0)


def filter_in_turn(user):
    """Returns each table weakly, with its sales."""
    seen = []
    for low in LOWEST_SALES:
        give_steps(user, RangeFilter(column="Sales", low=low))
        seen.append((weakref.ref(user.state.inspection.table), sales(user)))
    return seen


def sales(user):
    return user.state.inspection.table.named["Sales"].cells.to_pylist()


def alive(seen):
    gc.collect()
    return [table() is not None for table, _ in seen]


def test_small_tables_are_kept_and_share_their_lines(with_log):
    lines = with_log.state.inspection.table

    seen = filter_in_turn(with_log)

    assert alive(seen) == [True, True, True]
    assert all(lines_of(table()) is lines for table, _ in seen)


def test_tables_beyond_the_budget_go_and_are_made_again_by_undo_and_redo(with_log, no_room):
    user = with_log
    seen = filter_in_turn(user)
    user.until(lambda: alive(seen) == [False, False, True])

    for _, expected in reversed(seen[:-1]):
        user.undo()
        assert sales(user) == expected
        check_screen_agrees_with_document(user)
    user.until(lambda: not any(alive(seen)))
    for _, expected in seen[1:]:
        user.redo()
        assert sales(user) == expected


def test_undo_finds_the_saved_document_again(with_log, no_room):
    user = with_log
    give_steps(user, PER_CUSTOMER)
    user.press("Ctrl+S", "orders.rime")
    give_steps(user, NOT_THE_WEST)

    user.undo()

    assert not user.state.is_unsaved


def test_a_table_that_has_a_run_is_never_let_go(segments, no_room):
    user = segments
    with_run = user.state.document
    give_steps(user, NOT_THE_WEST)

    user.undo(wait=False)

    assert user.state.document == with_run


def test_an_edit_while_a_table_is_made_again_is_not_undone(with_log, no_room, monkeypatch):
    user = with_log
    seen = filter_in_turn(user)
    user.until(lambda: alive(seen) == [False, False, True])
    hold = Hold(monkeypatch, released_tables, "take_steps")
    user.undo(wait=False)

    user.set("k", 5)
    hold.release()
    user.wait()

    assert user.state.recipe.search.k == 5
    assert sales(user) == seen[-1][1]
