"""The query from end to end: the table's own columns, and each row's cluster with its name."""

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.names import unused_name
from core.base.sql_nodes import Node
from core.base.tasks import Progress, Task, portion
from core.engine.assigners.sql import WRITING
from core.export.sql.amounts import prepared_amount
from core.export.sql.categories import prepared_levels
from core.export.sql.estimates import estimated
from core.export.sql.joints import prepared_together
from core.export.sql.meanings import PreparedColumn
from core.export.sql.stages import Stages
from core.model.model import Model
from core.prepare.features import Amount
from core.prepare.leaving_out import most_unanswered
from core.prepare.places.missing import needs_a_place

#: How far the progress bar is once the columns are read, and once their blanks are estimated.
_PREPARED = 0.3
_ESTIMATED = 0.5


def labelling_query(model: Model, stages: Stages, is_left_out: Node | None = None) -> Task[str]:
    """The stages' source is the table that is labelled. A row that `is_left_out` gets no cluster."""
    columns = yield from portion(_prepared_columns(model, stages), 0.0, _PREPARED)
    if model.labelling_transform.estimator:
        inputs = yield from portion(estimated(model.labelling_transform, columns, stages), _PREPARED, _ESTIMATED)
    else:
        inputs = [value for name in model.transform.named for value in columns[name].inputs]
    cluster = yield from portion(model.assigner.sql_form(inputs, stages), _ESTIMATED, 1.0)
    if questions := model.questions:
        unanswered = sql.total([columns[name].blanks for name in questions])
        cluster = sql.when(sql.below(unanswered, sql.whole(most_unanswered(len(questions)) + 1)), cluster)
    if needs_a_place(model.recipe.preparation):
        blanks = sql.total([column.blanks for column in columns.values()])
        cluster = sql.when(sql.below(blanks, sql.whole(len(columns))), cluster)
    if is_left_out is not None:
        cluster = sql.when(sql.negated(is_left_out), cluster)
    return stages.query(_outputs(model, stages.define("cluster", cluster), stages))


def _prepared_columns(model: Model, stages: Stages) -> Task[dict[str, PreparedColumn]]:
    """By name. A blank that is not filled is NULL, and unless it is estimated so is its row's cluster."""
    columns: dict[str, PreparedColumn] = {}
    takes_medians = model.recipe.preparation.blanks == "fill"
    for feature in model.transform.features:
        if feature.name in columns:
            continue
        notation = model.notations.of(feature.name)
        values_before = len(stages)
        if joint := model.transform.joint_of.get(feature.name):
            made = prepared_together(joint, model, stages)
        elif isinstance(feature, Amount):
            made = {feature.name: prepared_amount(feature, notation, stages, fill=takes_medians)}
        else:
            made = {feature.name: prepared_levels(feature, notation, stages, fill=model.fills_blanks)}
        columns |= made
        width = sum(len(column.inputs) for column in made.values())
        stages.values_for_an_input = max(stages.values_for_an_input, (len(stages) - values_before) / width)
        yield Progress(WRITING, len(columns) / len(model.transform.features))
    return columns


def _outputs(model: Model, cluster: Node, stages: Stages) -> list[Node]:
    dialect = stages.dialect
    columns = stages.source.columns
    taken: set[str] = set() if stages.source.is_renamed else {name.lower() for name in columns}

    def named(value: Node, name: str) -> Node:
        # Many databases take names that differ only in case for the same.
        suffix = unused_name(name.lower(), taken).removeprefix(name.lower())
        return exp.Alias(this=value, alias=dialect.new_name(name + suffix))

    own: list[Node] = list(columns.values())
    if stages.source.is_renamed:
        own = [named(column, name) for name, column in columns.items()]
    names = [(sql.whole(number), dialect.string(name)) for number, name in enumerate(model.names, 1)]
    return [*own, named(cluster, "Cluster"), named(sql.lookup(cluster, names), "Cluster name")]
