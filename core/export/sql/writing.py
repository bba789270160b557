"""Writes a model's query, with what its reader should be told."""

from dataclasses import dataclass

from core.base.formatting import listing
from core.base.tasks import Progress, Task, finish, portion
from core.base.text import Text, plural
from core.export.sql.databases import check_bytes, database_named
from core.model.model import Model

#: No product of a distance is written in fewer bytes, so a model that is far too large is refused without a wait.
_FEWEST_BYTES_FOR_A_TERM = 20
#: The share of the progress bar for taking the steps.
_STEPPED = 0.3


@dataclass(frozen=True)
class Query:
    #: It starts with the notes, as comments.
    text: str
    notes: tuple[Text, ...]


def write_query(model: Model, table: str, dialect_name: str = "standard") -> Task[Query]:
    """The table must have the columns of the source, as it was before any step. Dots part schema from table."""
    database = database_named(dialect_name)
    check_bytes(database, _FEWEST_BYTES_FOR_A_TERM * model.assigner.sql_terms)
    yield Progress(Text("Writing the query"), 0.0)

    from core.export.sql.dialects import dialect_of
    from core.export.sql.labelling import labelling_query
    from core.export.sql.source import source_of
    from core.export.sql.stages import Stages
    from core.export.sql.table_columns import table_columns

    dialect = dialect_of(database)
    columns = table_columns(model)
    source = source_of(table, dialect, names=columns.names, positions=columns.positions)
    stages = Stages(source, dialect)
    notes = _notes(model, by_position=source.is_by_position, needs_stack_column=columns.has_stack_column)
    if model.replay is None:
        select = yield from labelling_query(model, stages)
    else:
        from core.export.sql.steps.taking import take_steps

        stepped = yield from portion(take_steps(model.replay, stages), 0.0, _STEPPED)
        select = yield from portion(labelling_query(model, stepped.stages, stepped.is_crowded), _STEPPED, 1.0)
        notes = (*stepped.notes, *notes)
    text = "".join(f"-- {note}\n" for note in notes) + select + "\n"
    check_bytes(database, len(text.encode()))
    return Query(text, notes)


def as_sql(model: Model, table: str, dialect_name: str = "standard") -> str:
    return finish(write_query(model, table, dialect_name)).text


def _notes(model: Model, *, by_position: bool, needs_stack_column: bool) -> tuple[Text, ...]:
    """They quote nothing of the user's, which could end a comment."""
    notes = []
    if model.thin_clusters:
        notes.append(
            plural(
                "The centre of cluster {numbers} rests on fewer than three values, so this query gives those away.",
                "The centres of clusters {numbers} rest on fewer than three values, so this query gives those away.",
                len(model.thin_clusters),
                numbers=listing([cluster + 1 for cluster in model.thin_clusters]),
            )
        )
    if by_position:
        notes.append(
            Text(
                "A database would change some of the file’s column names, so the table must have its columns in order."
            )
        )
    if needs_stack_column:
        notes.append(
            Text(
                "The clusters depend on which file or sheet each line came from, "
                "so the table must also have the column that stacking added, as its last."
            )
        )
    return tuple(notes)
