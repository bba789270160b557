"""A period's values as shares of each row's own average, for rules about clusters that were grouped by shape."""

from collections.abc import Sequence

import numpy as np

from core.analysis.profiling import DESCRIBING
from core.base.arrays import Indices, Vector
from core.base.tasks import Task
from core.prepare.joints.shape import Shape
from core.run.result import Result

#: Rows are taken in blocks of about this many values, which bounds the memory.
_VALUES_IN_A_BLOCK = 1_000_000
#: A rule that told shares apart by less than a tenth of a percent could not be read.
_DECIMALS = 3


def shares_in(names: Sequence[str], shape: Shape, result: Result, rows: Indices) -> Task[dict[str, Vector]]:
    """By name, for these of the shape's columns and these source rows. Blanks are filled as for the clustering."""
    sources = [amount.source(result.table.named[amount.name]) for amount in result.transform.amounts_of(shape)]
    places = [shape.names.index(name) for name in names]
    block_rows = 1 + _VALUES_IN_A_BLOCK // len(sources)
    blocks = []
    for first in range(0, len(rows), block_rows):
        taken = rows[first : first + block_rows]
        values = np.column_stack([source[taken] for source in sources])
        blocks.append(shape.shares_of_average(values)[:, places].round(_DECIMALS))
        yield DESCRIBING
    return dict(zip(names, np.vstack(blocks).T, strict=True))
