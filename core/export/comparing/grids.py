"""The tables of figures of two clusterings, which the window and the command line share."""

from typing import Any

from core.base.text import tr
from core.export.captions import titled
from core.export.comparing.words import band_titles, change_words, unit_title
from core.export.grids import NO_FIGURE, Cell, Grid, amount, share
from core.export.summaries import LONGEST_HEADING, profile_cell
from core.model.comparing.side_by_side import Side, SideBySide

#: More would be slow to lay out, and too wide to read. Those that were clustered on come first.
MOST_PROFILED_COLUMNS = 60


def flows_grid(compared: SideBySide) -> Grid:
    """A row for each of `Flows.listed`. The share is that of the band which the flow leaves."""
    flows = compared.flows
    origins, destinations = band_titles(compared)
    words = change_words(compared)
    totals = flows.amounts.sum(axis=1)
    rows: list[list[Cell]] = [
        [
            origins[flow.origin],
            destinations[flow.destination],
            amount(flows.amounts[flow]),
            share(flows.amounts[flow] / totals[flow.origin]),
            words[flows.changes[flow]],
        ]
        for flow in flows.listed
    ]
    return Grid(tr("Flows"), [tr("From"), tr("To"), unit_title(compared), tr("Share"), tr("Change")], rows)


def paired_profiles_grid(compared: SideBySide) -> Grid:
    """Two rows for each of `SideBySide.matches`."""
    headings = _profiled_columns(compared)
    in_both = tr("Lines in both") if compared.unit == "lines" else tr("In both")
    which = tr("When") if compared.same_clusters else tr("Which run")
    header = [tr("Cluster"), which, tr("Rows"), tr("Share"), in_both, *headings.values()]
    rows = []
    for match in compared.matches:
        for side, cluster in zip((compared.before, compared.after), match, strict=True):
            sizes = [amount(side.sizes[cluster]), share(side.shares[cluster])]
            means = [_profile_cell(side, name, cluster) for name in headings]
            rows.append(
                [titled(side.names)[cluster], side.title, *sizes, amount(compared.flows.amounts[match]), *means]
            )
    return Grid(tr("Profiles"), header, rows)


def differences_grid(compared: SideBySide) -> Grid:
    return Grid(tr("Settings"), [tr("What differs"), compared.before.title, compared.after.title], compared.differences)


def side_by_side_json(compared: SideBySide) -> dict[str, Any]:
    """A band is a cluster's number, or a word for why there is no cluster."""
    flows = compared.flows
    origins = [*range(1, compared.before.k + 1), "left_out", "new", "unmatched"]
    destinations = [*range(1, compared.after.k + 1), "left_out", "gone", "unmatched"]
    return {
        "unit": compared.unit,
        "id": compared.ids._asdict() if compared.ids else None,
        **{change: flows.total(change) for change in change_words(compared)},
        "stayed_share": flows.stayed_share,
        "adjusted_rand": flows.adjusted_rand,
        "flows": [
            {
                "from": origins[flow.origin],
                "to": destinations[flow.destination],
                "size": flows.amounts[flow],
                "change": flows.changes[flow],
            }
            for flow in flows.listed
        ],
        "differences": [difference._asdict() for difference in compared.differences],
    }


def _profiled_columns(compared: SideBySide) -> dict[str, str]:
    """Their headings, by name."""
    profiles = [*compared.before.profiles.named.values(), *compared.after.profiles.named.values()]
    headings: dict[str, str] = {}
    for profile in sorted(profiles, key=lambda profile: not profile.used):
        if len(headings) < MOST_PROFILED_COLUMNS:
            headings.setdefault(profile.name, profile.heading(LONGEST_HEADING))
    return headings


def _profile_cell(side: Side, name: str, cluster: int) -> Cell:
    profile = side.profiles.named.get(name)
    place = int(side.profiles.places[cluster])
    return profile_cell(profile, place) if profile and place >= 0 else NO_FIGURE
