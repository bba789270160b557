"""What a reader must know of how a result was shaped, beside its method."""

from core.base.formatting import abridge, readable
from core.base.text import Text
from core.base.weights import effective_count
from core.run.result import Result


def ground_rules(result: Result) -> list[Text]:
    """They quote no row, and so may be passed on."""
    sentences = [_on_weights(result)]
    return [sentence for sentence in sentences if sentence]


def _on_weights(result: Result) -> Text | None:
    name = result.recipe.preparation.case_weight
    weights = result.prepared.weights
    if name is None or weights is None:
        return None
    return Text(
        "Shares and means are weighted by “{name}”: {rows:,} rows stand for {cases} cases, "
        "and are as precise as {effective:,.0f} unweighted rows.",
        name=abridge(name),
        rows=len(weights),
        cases=readable(float(weights.sum())),
        effective=effective_count(weights),
    )
