"""Tables of made-up columns, and the default roles that they get."""

from dataclasses import replace

import numpy as np

from core.prepare.facts import facts_of
from core.prepare.roles import default_roles
from core.table.meaning import Meaning, Wording
from support.tables import table_with

ROWS = 120
USED_AMOUNT = ("use", "Amounts that vary")
TWO_VALUES = ("use", "Two values")
ID = ("ignore", "Looks like an ID")
CODES = ("ignore", "Codes, not amounts")
NUMBERED_CATEGORY = ("describe", "Numbers that stand for categories")
SCALE = Meaning(measure="ordinal")


def labelled(label):
    return Meaning(wording=Wording(label=label))


def repeated(values, rows=ROWS):
    return [values[row % len(values)] for row in range(rows)]


def levels(count, rows=ROWS):
    return repeated([f"level_{number}" for number in range(count)], rows)


def scattered(low, high, rows=ROWS):
    """Different whole numbers, in no order."""
    return (low + np.random.default_rng(0).choice(high - low, rows, replace=False)).tolist()


def drawn(values, rows=ROWS, seed=0):
    return np.random.default_rng(seed).choice(list(values), rows).tolist()


def counts(mean=2, rows=ROWS):
    """Whole numbers from 1 that thin out."""
    return np.random.default_rng(0).geometric(1 / mean, rows).tolist()


def amounts(rows=ROWS):
    return [row + 0.5 for row in range(rows)]


def around(mean, spread=0.2, rows=ROWS, seed=0):
    """Positive fractions with this mean, which vary by about this share of it."""
    values = np.random.default_rng(seed).lognormal(0, spread, rows)
    return (values * mean / values.mean()).round(4).tolist()


def answers(count, stem="Q"):
    """A battery of questions on a scale of 1 to 5."""
    return {f"{stem}{number}": drawn(range(1, 6), seed=number) for number in range(1, count + 1)}


def table_and_facts(columns, meanings=None):
    table = table_with(**columns)
    meanings = meanings or {}
    meant = tuple(replace(column, meaning=meanings.get(column.name, column.meaning)) for column in table.columns)
    return replace(table, columns=meant), {column.name: facts_of(column) for column in meant}


def defaults_of(columns, meanings=None):
    return default_roles(*table_and_facts(columns, meanings))


def roles_of(columns, meanings=None):
    return {
        name: (default.choice.role, str(default.reason)) for name, default in defaults_of(columns, meanings).items()
    }


def role_of(name, cells, meaning=None):
    """A column's role and reason, in a table that also has a column of amounts."""
    return roles_of({"amount": amounts(len(cells)), name: cells}, {name: meaning} if meaning else None)[name]


def with_role(expected, columns, meanings=None):
    """The names of the columns that get this role and reason."""
    return [name for name, role in roles_of(columns, meanings).items() if role == expected]
