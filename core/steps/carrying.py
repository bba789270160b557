"""The columns that come along in a roll-up: those that have one value for each key, blanks and spellings aside."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from core.base.arrays import Indices, Mask, spaced
from core.base.errors import UserError
from core.base.notices import Notice
from core.base.tasks import Progress, Task
from core.base.text import plural
from core.base.workers import Workers
from core.steps.groups import Groups
from core.steps.operands import Operand, SourceOperand, cells_at
from core.steps.texts import tidied
from core.table.cells import flags

#: So many lines rule out nearly every column that varies, before any is read in full.
_SAMPLE = 2_000
#: Roughly the processor cycles that comparing a line's cell with its group's takes.
_CYCLES_TO_COMPARE = 60


@dataclass(frozen=True, eq=False)
class _Carried:
    #: For each group, the line whose cell it takes: the one with its smallest value and its first spelling.
    lines: Indices
    #: How many groups have several values.
    varied: int
    is_empty: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class Along:
    """Columns with a cell for each group."""

    keys: dict[str, Operand]
    carried: dict[str, Operand]
    notices: list[Notice]


def come_along(
    keys: Mapping[str, Operand],
    others: Mapping[str, Operand],
    *,
    groups: Groups,
    must_all_come: bool,
    workers: Workers,
    waiting: Progress,
) -> Task[Along]:
    """The keys, and those of the others that are constant. In next month's table they `must_all_come` again."""
    cost = _CYCLES_TO_COMPARE * len(groups.of_line)
    find = _carry if must_all_come else _if_constant
    finding_keys = [workers.start(cost, _key_lines, key, groups) for key in keys.values()]
    found = yield from workers.map(cost, lambda column: find(column, groups), others.values(), waiting)
    carried = {name: each for name, each in zip(others, found, strict=True) if each}
    key_columns = {}
    for name, finding in zip(keys, finding_keys, strict=True):
        lines = yield from workers.collect(finding, waiting)
        key_columns[name] = keys[name].take(lines)
    return Along(
        keys=key_columns,
        carried={name: others[name].take(each.lines) for name, each in carried.items()},
        notices=[_varied_notice(name, each.varied) for name, each in carried.items() if each.varied],
    )


def _if_constant(operand: Operand, groups: Groups) -> _Carried | None:
    """None for a column that varies within a group, is empty, or has dates that cannot be read."""
    try:
        if _varies_in_a_sample(operand, groups):
            return None
        carried = _carry(operand, groups)
    except UserError:
        return None
    return None if carried.varied or carried.is_empty else carried


def _key_lines(key: Operand, groups: Groups) -> Indices:
    """For each group, the line whose cell of this key it takes."""
    return groups.some_line if key.encoded.is_uniform else _carry(key, groups).lines


def _carry(operand: Operand, groups: Groups) -> _Carried:
    """Nearly always a group's lines have the very same cell, so only those that do not are looked at closely."""
    differing = np.flatnonzero(_differ_from_their_group(operand, groups))
    if not len(differing):
        return _Carried(groups.some_line, varied=0, is_empty=_is_empty(operand, groups.some_line))
    candidates = np.sort(np.concatenate([groups.some_line, differing]))
    taken = operand.take(candidates)
    codes = taken.encoded.codes
    group = groups.of_line[candidates]
    # Blanks come last.
    order = np.lexsort((_spelling_ranks(taken), np.where(codes < 0, len(candidates), codes), group))
    firsts = order[np.searchsorted(group[order], np.arange(groups.count))]
    is_another_value = (codes >= 0) & (codes != codes[firsts][group])
    return _Carried(candidates[firsts], varied=len(np.unique(group[is_another_value])), is_empty=not len(taken.encoded))


def _is_empty(operand: Operand, lines: Indices) -> bool:
    """A few of the lines mostly show that it is not."""
    return not any(len(operand.take(np.sort(some)).encoded) for some in (lines[:_SAMPLE], lines))


def _varies_in_a_sample(operand: Operand, groups: Groups) -> bool:
    lines = spaced(len(groups.of_line), _SAMPLE)
    lines = lines[groups.of_line[lines] >= 0]
    pairs = np.concatenate([lines, groups.some_line[groups.of_line[lines]]])
    own, others = np.split(operand.take(pairs).encoded.codes, 2)
    return bool(((own != others) & (own >= 0) & (others >= 0)).any())


def _differ_from_their_group(operand: Operand, groups: Groups) -> Mask:
    """Which lines have another cell than `some_line` of their group."""
    if not _has_cells(operand):
        numbers = operand.numbers
        others = numbers[groups.some_line][groups.of_line]
        differs = (numbers != others) & ~(np.isnan(numbers) & np.isnan(others))
        return differs & (groups.of_line >= 0)

    cells = operand.cells
    cell_of_group = cells_at(cells, groups.some_line).combine_chunks()
    differs = np.empty(len(cells), bool)
    first = 0
    for chunk in cells.chunks:
        lines = slice(first, first + len(chunk))
        differs[lines] = flags(pc.not_equal(chunk, cell_of_group.take(np.maximum(groups.of_line[lines], 0))))
        first = lines.stop
    return differs & (groups.of_line >= 0)


def _has_cells(operand: Operand) -> bool:
    return operand.field.type == "text" or isinstance(operand, SourceOperand)


def _spelling_ranks(operand: Operand) -> Indices:
    """By the tidied text, and then by its length, so that a cell without stray spaces comes first."""
    if not _has_cells(operand):
        return np.zeros(len(operand.numbers), int)
    cells = operand.cells.combine_chunks()
    ranks = pc.rank(tidied(cells, operand.field), tiebreaker="dense").to_numpy().astype(np.int64)
    lengths = pc.binary_length(cells).to_numpy()
    return ranks * (int(lengths.max()) + 1) + lengths


def _varied_notice(name: str, rows: int) -> Notice:
    return Notice(
        plural(
            "“{column}” is no longer the same in all the lines of {n:,} row, which got its smallest value.",
            "“{column}” is no longer the same in all the lines of {n:,} rows, which got their smallest value.",
            rows,
            column=name,
        )
    )
