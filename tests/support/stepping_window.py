"""Giving the window steps, and reading its list of them."""

from dataclasses import replace

from PySide6.QtCore import QPoint

from core.base.text import Text
from core.steps.steps import ValueFilter
from rimegui.panels.step_list import cross_area

NOT_THE_WEST = ValueFilter(column="Region", values=("west",), is_excluding=True)


def give_steps(user, *steps, wait=True):
    """In place of any that there are, as an editor does on OK."""
    user.state.set_stepping(replace(user.state.recipe.stepping, steps=steps), Text("changing the steps"))
    if wait:
        user.wait()


def listed_steps(user):
    """Each one's two lines."""
    panel = user.space.steps
    return [(entry.title, entry.counts) for entry in panel.model.entries] if panel.isVisible() else []


def cross_of(user, place):
    """Where to click in the list's viewport."""
    steps = user.space.steps.list
    index = steps.model().index(place, 0)
    steps.scrollTo(index)
    return cross_area(steps.visualRect(index), steps.fontMetrics()).center() - QPoint(0, 2)


def remove_step(user, place, wait=True):
    user.click(user.space.steps.list.viewport(), pos=cross_of(user, place), wait=wait)


def entry(menu, text):
    return next(action for action in menu.actions() if action.text() == text and action.isVisible())


def entries(menu):
    return [action.text() for action in menu.actions() if action.isVisible() and not action.isSeparator()]
