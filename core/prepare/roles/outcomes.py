"""True labels and outcomes. Clusters are judged by them, which means nothing if they were made from them."""

from collections.abc import Mapping, Sequence

from core.prepare.facts import ColumnFacts
from core.prepare.roles.evidence import Evidence, evidence_of, neighbours
from core.table.table import Table

#: True labels have at most this many classes.
MOST_CLASSES = 100
#: An outcome in words may have a few more than two, such as "Stayed", "Churned" and "Joined".
_MOST_OUTCOMES = 5


def default_truth(table: Table, facts: Mapping[str, ColumnFacts]) -> str | None:
    """The visible column with a few classes that the file declares the class, or else the first that is named so."""
    most_classes = min(MOST_CLASSES, table.rows / 2)
    truths = [
        column
        for column in evidence_of(table, facts)
        if (column.is_category or column.is_whole) and 1 < column.distinct <= most_classes
        if is_truth(column) and not column.column.hidden
    ]
    declared = [column for column in truths if column.column.meaning.purpose == "class"]
    return (declared or truths)[0].name if truths else None


def is_truth(column: Evidence) -> bool:
    purpose = column.column.meaning.purpose
    if purpose:
        return purpose == "class"
    return any(name.is_one_of("names.truth") for name in column.names)


def find_outcomes(candidates: Sequence[Evidence], columns: Sequence[Evidence]) -> list[Evidence]:
    """`candidates` are those of the table's `columns` that are not IDs, dates or the like.

    The commoner a word, the more it takes: "Churn" is an outcome anywhere, "Default" unless the table has a plainer
    one, and "Result" only as the last column.
    """
    few = [column for column in candidates if _could_be_outcome(column)]
    certain = [column for column in few if _is_named(column, "outcomes.certain")]
    flags = [column for column in few if column.distinct == 2 and column not in certain]
    likely = [column for column in flags if _is_named(column, "outcomes.likely")]

    if flags and flags[-1] is candidates[-1]:
        last = flags[-1]
        if last in likely or (_is_named(last, "outcomes.last") and not _ends_a_checklist(last, columns)):
            return [*certain, last]
    has_plainer = certain or any(is_truth(column) for column in columns)
    return certain if has_plainer else likely


def _could_be_outcome(column: Evidence) -> bool:
    if column.is_category:
        return column.distinct <= _MOST_OUTCOMES
    return column.is_whole and column.distinct == 2


def _is_named(column: Evidence, kind: str) -> bool:
    return any(
        name.is_one_of(kind) or name.without("outcomes.qualifier").is_one_of(kind) for name in column.short_names
    )


def _ends_a_checklist(last: Evidence, columns: Sequence[Evidence]) -> bool:
    """As "Stroke" does after "Asthma" and "Diabetes"."""
    earlier = [other for other in neighbours(last, columns, reach=2) if other.place < last.place]
    return len(earlier) == 2 and all(other.distinct == 2 for other in earlier)
