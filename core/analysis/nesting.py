"""Tells apart clusters whose means do not, such as rings around one centre."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.analysis.phrases import LONGEST_TITLE
from core.analysis.profiles import AmountProfile, CategoryProfile, Profile
from core.base.arrays import Mask, Matrix
from core.base.text import Text, tr

#: Two clusters have about the same mean if theirs differ by less than this share of the wider one's deviation.
#: Two halves of one bell curve differ by 2.6.
SAME_MEAN = 0.5
#: A category tells two clusters apart once a level's shares in them differ by this much.
SAME_SHARE = 0.5
#: A deviation is wider than another from this many times it. The fifth of five evenly spaced rings is 1.25 times the
#: fourth.
WIDER = 1.2
#: A cluster surrounds another only if it is wider in this many columns. In one, it lies to both sides of it.
COLUMNS_TO_SURROUND = 2


@dataclass(frozen=True)
class Form:
    """How a cluster differs from those that have about its means."""

    #: The column in which it differs most.
    column: str
    sentence: Text
    phrase: str


def forms_of(profiles: Sequence[Profile], k: int) -> list[Form | None]:
    """For each cluster. None where its means tell it from every other, as they do unless it is made of pieces."""
    amounts = [each for each in profiles if isinstance(each, AmountProfile) and each.used and each.spreads is not None]
    if not amounts:
        return [None] * k
    effects = np.array([profile.effects for profile in amounts]).T
    spreads = np.array([profile.spreads for profile in amounts]).T
    forms: list[Form | None] = []
    for cluster in range(k):
        is_twin = _with_same_means(cluster, effects, spreads) & _with_same_levels(cluster, profiles, k)
        is_twin[cluster] = False
        forms.append(_form_among(spreads[is_twin], own=spreads[[cluster]], amounts=amounts) if is_twin.any() else None)
    return forms


def _with_same_means(cluster: int, effects: Matrix, spreads: Matrix) -> Mask:
    """Which clusters have about its mean in every column. Both matrices are clusters × columns."""
    allowed = SAME_MEAN * np.maximum(spreads, spreads[cluster])
    return (np.abs(effects - effects[cluster]) <= allowed).all(axis=1)


def _with_same_levels(cluster: int, profiles: Sequence[Profile], k: int) -> Mask:
    """Which clusters no used category tells from it."""
    is_same = np.ones(k, bool)
    for profile in profiles:
        if isinstance(profile, CategoryProfile) and profile.used:
            is_same &= np.abs(profile.shares - profile.shares[cluster]).max(axis=1) < SAME_SHARE
    return is_same


def _form_among(twins: Matrix, *, own: Matrix, amounts: Sequence[AmountProfile]) -> Form:
    """`twins` has a row of spreads for each, and `own` has one."""
    is_wider = own > WIDER * twins
    is_narrower = twins > WIDER * own
    surrounds_one = _encloses(is_wider, is_narrower).any()
    is_surrounded = _encloses(is_narrower, is_wider).any()
    profile = amounts[int(np.abs(own - twins).min(axis=0).argmax())]
    if surrounds_one and is_surrounded:
        return Form(profile.name, Text("Lies between two clusters that have about the same means"), tr("middle layer"))
    if surrounds_one:
        return Form(profile.name, Text("Lies around a cluster that has about the same means"), tr("outer layer"))
    if is_surrounded:
        return Form(profile.name, Text("Lies inside a cluster that has about the same means"), tr("inner core"))

    for differs, make in ((is_wider, _wide_in), (is_narrower, _narrow_in)):
        if len(places := np.flatnonzero(differs.all(axis=0))):
            return make(amounts[places[0]])
    sentence = Text("Has about the same means as another cluster, but lies elsewhere")
    return Form(profile.name, sentence, tr("set apart by its shape"))


def _encloses(is_wider: Mask, is_narrower: Mask) -> Mask:
    return (is_wider.sum(axis=1) >= COLUMNS_TO_SURROUND) & ~is_narrower.any(axis=1)


def _wide_in(profile: AmountProfile) -> Form:
    sentence = Text("{name} varies more than in a cluster with about the same means", name=_title(profile))
    return Form(profile.name, sentence, tr("wide range of {name}", name=_title(profile)))


def _narrow_in(profile: AmountProfile) -> Form:
    sentence = Text("{name} varies less than in a cluster with about the same means", name=_title(profile))
    return Form(profile.name, sentence, tr("narrow range of {name}", name=_title(profile)))


def _title(profile: AmountProfile) -> str:
    return profile.titles.brief(profile.name, LONGEST_TITLE)
