"""Nothing outside rimegui/state sets the state's fields or emits its signals."""

import ast
from inspect import getmembers_static
from pathlib import Path

import pytest
from PySide6.QtCore import Signal

from rimegui.state.app_state import AppState

ROOT = Path(__file__).parents[3]
NAMES_FOR_THE_STATE = {"state", "_state"}
SIGNALS = {name for name, member in getmembers_static(AppState) if isinstance(member, Signal)}


def path_to(node):
    """The names in `a.b[0].c`, which are a, b and c."""
    if isinstance(node, ast.Attribute):
        return [*path_to(node.value), node.attr]
    if isinstance(node, ast.Subscript):
        return path_to(node.value)
    return [node.id] if isinstance(node, ast.Name) else []


def is_of_the_state(node):
    return not NAMES_FOR_THE_STATE.isdisjoint(path_to(node))


def is_trespass(node):
    if isinstance(node, ast.Call) and path_to(node.func) in (["setattr"], ["delattr"]):
        return is_of_the_state(node.args[0])
    if not isinstance(node, ast.Attribute | ast.Subscript):
        return False
    if not isinstance(node.ctx, ast.Load):
        return is_of_the_state(node.value)
    if isinstance(node, ast.Subscript):
        return False
    if node.attr == "emit":
        return is_of_the_state(node.value) or not SIGNALS.isdisjoint(path_to(node.value))
    return node.attr.startswith("_") and is_of_the_state(node.value)


def trespasses(source):
    return [f"{node.lineno}: {ast.unparse(node)}" for node in ast.walk(ast.parse(source)) if is_trespass(node)]


@pytest.mark.parametrize(
    "line",
    [
        "state.project_path = None",
        "self._state.view['tab'] = 1",
        "a, window.state.current = 1, 2",
        "state.jobs.count += 1",
        "del state.comparison",
        "setattr(state, 'recipe', None)",
        "self._state.message.emit(None)",
        "state.jobs.changed.emit()",
        "renamed.rows_wanted.emit()",
        "state._stack.undo()",
    ],
)
def test_each_way_of_reaching_into_the_state_is_noticed(line):
    assert trespasses(line)


def test_no_code_outside_the_state_reaches_into_it():
    paths = [
        path for folder in ("rimegui", "benchmarks", "docs", "packaging") for path in ROOT.glob(f"{folder}/**/*.py")
    ]
    outside = [path for path in paths if path.parent != ROOT / "rimegui" / "state"]
    assert ROOT / "rimegui" / "files" / "saving.py" in outside

    lines = [f"{path}:{line}" for path in outside for line in trespasses(path.read_text("utf-8"))]

    assert lines == []


def test_the_state_has_no_public_field_that_could_be_set(user):
    fields = [name for name in vars(user.state) if not name.startswith("_") and not hasattr(AppState, name)]
    setters = [name for name, member in getmembers_static(AppState) if isinstance(member, property) and member.fset]

    assert fields == []
    assert setters == []
