"""Puts several files or sheets below one another, by the names of their columns."""

from collections.abc import Mapping, Sequence

from core.base.formatting import quoted_listing
from core.base.limits import check_shape
from core.base.notices import Notice
from core.base.tasks import Progress, Task
from core.base.text import Text, plural
from core.base.workers import Workers
from core.readers.raw import no_rows
from core.steps.stacks.column_names import Matching, check_related, match_names, mismatch_notices
from core.steps.stacks.file_notices import file_notices
from core.steps.stacks.joining import join, repeated
from core.steps.stacks.overlaps import overlap_notices
from core.steps.stacks.part_names import numbered_apart, part_names, stack_name
from core.steps.stacks.pieces import Piece, Settled, joined_cells
from core.steps.stacks.settling import settle
from core.table.meaning import Meaning
from core.table.table import Column, Part, Source, Table, level_key, shared_options

#: The column that says where each row came from. Like those that an export adds, it is the same in every language.
SOURCE_COLUMN = "Source"

_STACKING = Text("Stacking")
#: Rough processor cycles to settle and join a column, for `Workers`.
_COST_PER_PIECE = 1e6
_COST_PER_ROW = 30
#: The share of the progress that has passed once the columns are joined.
_JOINED = 0.7


def stack(tables: Sequence[Table | Source]) -> Task[Table]:
    """A `Source` alone stands for a file or sheet that has no rows. A table that repeats an earlier one is left out."""
    sources = [each if isinstance(each, Source) else each.source for each in tables]
    names = part_names(sources)
    with_rows = {name: each for name, each in zip(names, tables, strict=True) if isinstance(each, Table)}
    if not with_rows:
        raise no_rows()
    originals = _originals(with_rows)
    kept = {name: table for name, table in with_rows.items() if name not in originals}
    rows_of = {name: table.rows for name, table in kept.items()}
    matching = match_names({name: table.named for name, table in kept.items()})
    check_related(matching, list(kept))
    check_shape(sum(rows_of.values()), len(matching) + 1)

    columns, settled = yield from _joined_columns(kept, matching)
    shared = [column for column in columns if len(matching[column.name]) == len(kept)]
    about_overlaps = yield from overlap_notices(shared, rows_of, Progress(_STACKING, _JOINED))
    notices = (
        *_left_out_notices(originals, empty=[name for name in names if name not in with_rows]),
        *about_overlaps,
        *mismatch_notices(matching, list(kept)),
        *(notice for each in settled for notice in each.notices),
        *file_notices(kept, _pieces_by_part(settled)),
    )
    source = Source(
        name=stack_name(sources),
        path=sources[0].path,
        options=shared_options([table.source.options for table in kept.values()]),
        sheets=sources[0].sheets if len({each.path for each in sources}) == 1 else (),
        parts=tuple(Part(name, each, rows_of.get(name, 0)) for name, each in zip(names, sources, strict=True)),
    )
    return Table(
        columns=(*columns, _source_column(rows_of, matching)),
        source=source,
        notices=notices,
        hidden_rows=_hidden_rows(list(kept.values())),
    )


def stack_text(source: Source) -> Text:
    """Its line in a list of steps."""
    count = len(source.parts)
    if len(source.paths) < count and any(part.source.sheets for part in source.parts):
        return plural("Stack {n:,} sheet", "Stack {n:,} sheets", count)
    return plural("Stack {n:,} file", "Stack {n:,} files", count)


def _originals(tables: Mapping[str, Table]) -> dict[str, str]:
    """For each table that has just the cells of an earlier one, the name of that."""
    originals = {}
    firsts: dict[str, Table] = {}
    for name, table in tables.items():
        if original := next((first for first, other in firsts.items() if _have_same_cells(table, other)), None):
            originals[name] = original
        else:
            firsts[name] = table
    return originals


def _have_same_cells(table: Table, other: Table) -> bool:
    if table.rows != other.rows or table.named.keys() != other.named.keys():
        return False
    return all(column.cells.equals(other.named[column.name].cells) for column in table.columns)


def _joined_columns(tables: Mapping[str, Table], matching: Matching) -> Task[tuple[list[Column], list[Settled]]]:
    rows_of = {part: table.rows for part, table in tables.items()}
    sheets = [column.sheet_cells for table in tables.values() for column in table.columns]
    from_1904 = all(sheet and sheet.from_1904 for sheet in sheets)

    def joined(name: str) -> tuple[Column, Settled]:
        pieces = [
            Piece(part=part, separator=tables[part].source.options.separator, column=tables[part].named[own_name])
            for part, own_name in matching[name].items()
        ]
        settled = settle(name, pieces)
        return join(name, settled, rows_of, from_1904=from_1904), settled

    cost = _COST_PER_PIECE * len(tables) + _COST_PER_ROW * sum(rows_of.values())
    with Workers() as workers:
        results = yield from workers.map(cost, joined, matching, waiting=Progress(_STACKING, 0.0))
    return [column for column, _ in results], [settled for _, settled in results]


def _pieces_by_part(settled: Sequence[Settled]) -> dict[str, dict[str, Piece]]:
    pieces_in: dict[str, dict[str, Piece]] = {}
    for each in settled:
        for piece in each.pieces:
            pieces_in.setdefault(piece.part, {})[piece.column.name] = piece
    return pieces_in


def _source_column(rows_of: Mapping[str, int], matching: Matching) -> Column:
    [name] = numbered_apart([SOURCE_COLUMN], taken=set(map(level_key, matching)))
    cells = joined_cells(repeated(part, rows) for part, rows in rows_of.items())
    return Column(name, "category", cells, meaning=Meaning(purpose="source"))


def _hidden_rows(tables: Sequence[Table]) -> tuple[int, ...]:
    hidden = []
    first_row = 0
    for table in tables:
        hidden += [first_row + row for row in table.hidden_rows]
        first_row += table.rows
    return tuple(hidden)


def _left_out_notices(originals: Mapping[str, str], empty: Sequence[str]) -> list[Notice]:
    sentences = [
        Text("Left out “{name}”, which holds just the same as “{original}”.", name=name, original=original)
        for name, original in originals.items()
    ]
    if empty:
        sentences.append(
            plural("{parts} has no rows.", "{parts} have no rows.", len(empty), parts=quoted_listing(empty))
        )
    return [Notice(sentence, warning=True) for sentence in sentences]
