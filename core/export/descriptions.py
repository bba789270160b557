"""Describes all the clusters from a `Remainder` alone, without naming a rare category."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress
from typing import TypeVar

import numpy as np

from core.analysis.findings import Findings, more_findings
from core.analysis.profiles import AmountProfile, CategoryProfile, CoordinateProfile, Profile
from core.analysis.rules import Rule, rules_of
from core.analysis.series.lines import SeriesProfile
from core.analysis.traits import Trait, suggest_names, traits_of
from core.analysis.truth import Agreement
from core.base.arrays import Mask, by_source_row
from core.base.formatting import quoted_listing
from core.base.tasks import Task
from core.base.text import Text, tr
from core.export.remainder import MOST_NAMED, Remainder
from core.model.model import Model
from core.model.small_groups import FEWEST, MANY
from core.prepare.features import Amount
from core.run.result import Result

T = TypeVar("T")


@dataclass(frozen=True, eq=False, kw_only=True)
class Descriptions:
    """As in `Findings`. A small cluster has no means, shares, traits, true labels or rule."""

    profiles: list[Profile]
    series: Sequence[SeriesProfile] = ()
    traits: list[list[Trait]]
    #: None if the names that were suggested before rest on nothing that is withheld.
    suggested: list[str] | None
    agreement: Agreement | None = None
    rules: list[Rule] | None = None
    #: The titles of the columns of which a rare category would have been named.
    unnamed_in: Sequence[str] = ()

    @property
    def withheld(self) -> list[Text]:
        if not self.unnamed_in:
            return []
        names = quoted_listing(self.unnamed_in, MOST_NAMED)
        return [Text("Categories of only one or two rows are not named: {names}.", names=names)]

    def renamed(self, model: Model, *, refitted: bool) -> Model:
        """The names that the user typed stay.

        A refit keeps every name as if it had been typed. There, one that is also the suggestion is taken for that, and
        so is that of a small cluster.
        """
        if not self.suggested:
            return model
        typed = dict(model.typed)
        if refitted:
            for cluster, name in model.typed.items():
                if name == model.suggested[cluster] or model.sizes[cluster] < FEWEST:
                    del typed[cluster]
        return replace(model, suggested=tuple(self.suggested), typed=typed)


def descriptions_of(findings: Findings, remainder: Remainder) -> Task[Descriptions]:
    """With the true labels and the rules, if the findings have them."""
    quick = quick_descriptions_of(findings, remainder)
    if remainder.result is None:
        return quick

    unnamed_in = list(quick.unnamed_in)
    agreement = yield from _agreement(findings, remainder)
    if agreement:
        if (agreement.confusion.sum(axis=0) < FEWEST).any():
            assert findings.result.recipe.truth
            unnamed_in.append(remainder.titles.short(findings.result.recipe.truth))
        agreement = _for_all_clusters(_with_rare_classes_together(agreement), remainder.is_described)
    rules = yield from _rules(findings, remainder)
    return replace(quick, agreement=agreement, rules=rules, unnamed_in=list(dict.fromkeys(unnamed_in)))


def quick_descriptions_of(findings: Findings, remainder: Remainder) -> Descriptions:
    """The profiles, the traits and the names."""
    rest = remainder.result
    is_described = remainder.is_described
    if rest is None:
        return Descriptions(profiles=[], traits=[[] for _ in is_described], suggested=_names([], is_described))

    nameable = [named for profile in remainder.profiles if (named := _without_rare_levels(profile))]
    traits = traits_of(nameable, rest.fit.k, rest.recipe.truth, remainder.series)
    is_as_before = remainder.is_whole and suggest_names(traits) == suggest_names(findings.traits)
    profiles = [_with_rare_levels_unnamed(profile) for profile in remainder.profiles]
    return Descriptions(
        profiles=[_profile_of_all_clusters(profile, is_described) for profile in profiles],
        series=[_series_of_all_clusters(_without_thin_bands(each), is_described) for each in remainder.series],
        traits=_spread(traits, is_described, absent=[]),
        suggested=None if is_as_before else _names(traits, is_described),
        unnamed_in=_columns_that_would_name_a_rare_level(remainder.profiles, rest),
    )


def _names(traits: Sequence[Sequence[Trait]], is_described: Mask) -> list[str]:
    """`traits` are those of the described clusters."""
    stands_alone = len(traits) == 1 and not is_described.all()
    names = [tr("All other rows")] if stands_alone else suggest_names(traits)
    return _spread(names, is_described, absent=tr("Too small to describe"))


# Rare categories


def _is_rare(profile: CategoryProfile) -> Mask:
    """For each level. The rows of small clusters do not count."""
    return profile.rows < FEWEST


def _with_rare_levels_unnamed(profile: Profile) -> Profile:
    """They stay apart, since together they might pass for a cluster's commonest category."""
    if isinstance(profile, AmountProfile):
        return profile
    pairs = zip(profile.levels, _is_rare(profile), strict=True)
    return replace(profile, levels=tuple(tr("(rare)") if is_rare else level for level, is_rare in pairs))


def _without_rare_levels(profile: Profile) -> Profile | None:
    """None if that leaves no level."""
    if isinstance(profile, AmountProfile):
        return profile
    is_kept = ~_is_rare(profile)
    if not is_kept.any():
        return None
    levels = tuple(compress(profile.levels, is_kept))
    return replace(
        profile,
        levels=levels,
        shares=profile.shares[:, is_kept],
        overall=profile.overall[is_kept],
        rows=profile.rows[is_kept],
        has_minor_others=profile.has_minor_others and bool(is_kept[-1]),
    )


def _columns_that_would_name_a_rare_level(profiles: Sequence[Profile], rest: Result) -> list[str]:
    """As a cluster's commonest level, or in a trait. Most rare levels would go unmentioned anyway."""
    traits = traits_of(profiles, rest.fit.k, rest.recipe.truth)
    in_traits = {(trait.column, trait.level) for own_traits in traits for trait in own_traits}
    names = []
    for profile in profiles:
        if isinstance(profile, CategoryProfile):
            commonest = {profile.centre(cluster) for cluster in range(rest.fit.k)}
            rare = compress(profile.levels, _is_rare(profile))
            if any(level in commonest or (profile.name, level) in in_traits for level in rare):
                names.append(profile.titles.short(profile.name))
    return names


def _with_rare_classes_together(agreement: Agreement) -> Agreement:
    """The scores stay those of the classes apart."""
    is_common = agreement.confusion.sum(axis=0) >= FEWEST
    classes = list(compress(agreement.classes, is_common))
    confusion = agreement.confusion[:, is_common]
    rare_counts = agreement.confusion[:, ~is_common].sum(axis=1)
    if rare_counts.any():
        classes.append(tr("(rare)"))
        confusion = np.column_stack([confusion, rare_counts])
    # A cluster without a class has the match -1, which picks the last entry.
    new_places = np.append(np.where(is_common, np.cumsum(is_common) - 1, -1), -1)
    return replace(agreement, classes=tuple(classes), confusion=confusion, matches=new_places[agreement.matches])


# Series


def _without_thin_bands(profile: SeriesProfile) -> SeriesProfile:
    """The quartiles of a few values are those values."""
    is_thin = profile.counts < MANY
    return replace(
        profile, lows=np.where(is_thin, np.nan, profile.lows), highs=np.where(is_thin, np.nan, profile.highs)
    )


# The slow findings


def _agreement(findings: Findings, remainder: Remainder) -> Task[Agreement | None]:
    """Of the described clusters."""
    if findings.agreement is None or remainder.is_described.all():
        return findings.agreement
    assert remainder.result
    again = yield from more_findings(replace(findings, result=remainder.result, agreement=None), ["agreement"])
    return again.agreement


def _rules(findings: Findings, remainder: Remainder) -> Task[list[Rule] | None]:
    """A rule stays as the window has it, unless it tells about too few rows, or may rest on something withheld."""
    if not findings.rules:
        return None
    amounts = [feature.name for feature in findings.result.transform.features if isinstance(feature, Amount)]
    lacks_words = any(
        findings.titles.values(name).all_words != remainder.titles.values(name).all_words for name in amounts
    )
    is_all_there = not (remainder.lacks_used_values or lacks_words)
    can_stay = [rule.fewest_rows >= FEWEST and is_all_there for rule in findings.rules]
    if all(can_stay):
        return findings.rules
    assert remainder.result
    regrown = yield from rules_of(remainder.result, remainder.profiles, fewest_rows=FEWEST, series=remainder.series)
    no_rule = Rule(conditions=(), right=0, covers=0, sample=regrown[0].sample)
    regrown = _spread(regrown, remainder.is_described, absent=no_rule)
    return [old if stays else new for old, new, stays in zip(findings.rules, regrown, can_stay, strict=True)]


# From the described clusters to all of them


def _spread(items: Sequence[T], is_described: Mask, absent: T) -> list[T]:
    """An item for each cluster, from one for each that is described."""
    remaining = iter(items)
    return [next(remaining) if described else absent for described in is_described]


def _spread_rows(values: np.ndarray, is_described: Mask, absent: float) -> np.ndarray:
    return by_source_row(values, np.flatnonzero(is_described), len(is_described), absent)


def _profile_of_all_clusters(profile: Profile, is_described: Mask) -> Profile:
    if isinstance(profile, CoordinateProfile):
        profile = replace(profile, areas=profile.areas.to_pass_on(is_described))
    if isinstance(profile, AmountProfile):
        means = _spread_rows(profile.means, is_described, absent=np.nan)
        totals = None if profile.totals is None else _spread_rows(profile.totals, is_described, absent=np.nan)
        return replace(profile, means=means, totals=totals, spreads=None)
    return replace(profile, shares=_spread_rows(profile.shares, is_described, absent=0))


def _series_of_all_clusters(profile: SeriesProfile, is_described: Mask) -> SeriesProfile:
    spread = partial(_spread_rows, is_described=is_described, absent=np.nan)
    return replace(
        profile,
        lines=spread(profile.lines),
        lows=spread(profile.lows),
        highs=spread(profile.highs),
        counts=spread(profile.counts, absent=0),
        magnitudes=spread(profile.magnitudes),
        errors=spread(profile.errors),
        effects=spread(profile.effects, absent=0),
        levels=spread(profile.levels),
    )


def _for_all_clusters(agreement: Agreement, is_described: Mask) -> Agreement:
    return replace(
        agreement,
        confusion=_spread_rows(agreement.confusion, is_described, absent=0),
        matches=_spread_rows(agreement.matches, is_described, absent=-1),
    )
