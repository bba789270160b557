"""Ward's tree for a report. The height at which a row joins others tells how far it is from them."""

from core.analysis.dendrogram import Dendrogram, TreeTop
from core.base.text import Text
from core.export.remainder import Remainder
from core.model.small_groups import FEWEST
from core.run.result import Result


def whole_dendrogram(result: Result) -> Dendrogram | None:
    """As the window draws it, for a report that withholds nothing."""
    return TreeTop(result).dendrogram() if result.fit.tree else None


def public_dendrogram(result: Result, remainder: Remainder) -> tuple[Dendrogram | None, list[Text]]:
    """Also returns what was withheld."""
    whole = whole_dendrogram(result)
    if not whole:
        return None, []
    if remainder.lacks_used_values:
        return None, [Text("The dendrogram is withheld too, since its heights are made of the SSE.")]
    if all(tip.rows >= FEWEST for tip in whole.tips):
        return whole, []
    withheld = Text("The dendrogram shows no branch of only one or two rows, and names no row.")
    return TreeTop(result, fewest_rows=FEWEST).dendrogram(), [withheld]
