"""What the bands and the changes are called, and the sentences that sum two clusterings up."""

from core.base.formatting import paragraph, percent, readable
from core.base.text import Text, plural, tr
from core.export.captions import titled
from core.model.comparing.flows import Change, Outside
from core.model.comparing.side_by_side import SideBySide

#: From these adjusted Rand indices on, two runs are nearly the same, much alike and partly alike. A rule of thumb.
_NEARLY_THE_SAME = 0.9
_MUCH_ALIKE = 0.65
_PARTLY_ALIKE = 0.3
#: That index is low even where one run only splits the other's clusters, which it does from this `nested_share` on.
_NESTED = 0.85


def outside_titles(compared: SideBySide, *, is_after: bool) -> list[str]:
    """In the order of `Outside`."""
    absent = tr("Not in this table")
    if compared.same_clusters:
        absent = tr("Gone") if is_after else tr("New")
    titles = {Outside.LEFT_OUT: tr("Left out"), Outside.ABSENT: absent, Outside.UNMATCHED: tr("Not matched")}
    return [titles[band] for band in Outside]


def band_titles(compared: SideBySide) -> tuple[list[str], list[str]]:
    """Those of the origins, and those of the destinations."""
    return (
        [*titled(compared.before.names), *outside_titles(compared, is_after=False)],
        [*titled(compared.after.names), *outside_titles(compared, is_after=True)],
    )


def change_words(compared: SideBySide) -> dict[Change, str]:
    words: dict[Change, str] = {
        "stayed": tr("Stayed"),
        "moved": tr("Moved"),
        "new": tr("New"),
        "gone": tr("Gone"),
        "left_out": tr("Left out of one"),
        "never_clustered": tr("Left out of both"),
        "unmatched": tr("Not matched"),
    }
    if not compared.same_clusters:
        words["new"] = tr("Only in {run}", run=compared.after.title)
        words["gone"] = tr("Only in {run}", run=compared.before.title)
    return words


def unit_title(compared: SideBySide) -> str:
    return tr("Lines") if compared.unit == "lines" else tr("Rows")


def headline(compared: SideBySide) -> Text:
    """How far the two agree, in plain words."""
    flows = compared.flows
    share = flows.stayed_share
    if share is None:
        return Text("No row has a cluster on both sides, so there is no agreement to measure.")
    total = round(flows.between_clusters.sum().item())
    if compared.same_clusters:
        return plural(
            "{share} of the {n:,} row that has a cluster both times is in the same one.",
            "{share} of the {n:,} rows that have a cluster both times are in the same one.",
            total,
            share=percent(share),
        )
    likeness = _likeness(compared)
    if compared.unit == "lines":
        return plural(
            "{likeness} Of the {n:,} line in both, {share} stayed together.",
            "{likeness} Of the {n:,} lines in both, {share} stayed together.",
            total,
            likeness=likeness,
            share=percent(share),
        )
    return plural(
        "{likeness} Of the {n:,} row in both, {share} stayed together.",
        "{likeness} Of the {n:,} rows in both, {share} stayed together.",
        total,
        likeness=likeness,
        share=percent(share),
    )


def details(compared: SideBySide) -> str:
    """The counts and the adjusted Rand index, to go under the headline."""
    flows = compared.flows
    parts = [
        tr("{what}: {amount}", what=word, amount=readable(flows.total(change)))
        for change, word in change_words(compared).items()
        if flows.total(change) or change in ("stayed", "moved")
    ]
    if flows.adjusted_rand is not None:
        parts.append(tr("Adjusted Rand {rand:z.2f} (1 is the same grouping, 0 is chance)", rand=flows.adjusted_rand))
    return " · ".join(parts)


def explanation(compared: SideBySide) -> str:
    """What was counted, where that is not plain. It may be empty."""
    sentences = []
    if compared.unit == "lines":
        sentences.append(tr("A row is not the same thing in both runs, so the source's lines are followed instead."))
    if compared.before.k != compared.after.k:
        sentences.append(tr("Clusters are paired one to one, so part of a split or joined cluster counts as moved."))
    return paragraph(*sentences)


def _likeness(compared: SideBySide) -> Text:
    flows = compared.flows
    rand = flows.adjusted_rand or 0
    if not flows.moved:
        return Text("The two runs group the rows in the same way.")
    if rand >= _NEARLY_THE_SAME:
        return Text("The two runs are nearly the same.")
    coarse, fine = sorted((compared.before, compared.after), key=lambda side: side.k)
    if coarse.k < fine.k and flows.nested_share >= _NESTED:
        return Text("{fine} mostly divides the clusters of {coarse} further.", fine=fine.title, coarse=coarse.title)
    if rand >= _MUCH_ALIKE:
        return Text("The two runs are much alike.")
    if rand >= _PARTLY_ALIKE:
        return Text("The two runs are partly alike.")
    return Text("The two runs have little in common.")
