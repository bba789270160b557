"""What sets each cluster apart, and names made from that."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.directions import Direction, directions_as_names, directions_of
from core.analysis.nesting import Form, forms_of
from core.analysis.phrases import Answered, Phrase, amount_phrase, category_phrase, joined
from core.analysis.profiles import AmountProfile, CategoryProfile, CoordinateProfile, Profile, used_areas
from core.analysis.series.lines import SeriesProfile, outside_of
from core.analysis.series.portraits import portraits_of
from core.base.arrays import Matrix, Vector
from core.base.formatting import percent, shorten
from core.base.names import unused_name
from core.base.text import Text, tr
from core.prepare.places.wording import place_title

#: As many as a cluster's card has room for.
TRAITS = 3
#: They are chosen among this many of the strongest columns, which leaves some to spare for those that repeat another.
CANDIDATES = 12
#: A describing column counts for this share of a used one, since the used ones made the clusters.
DESCRIBING_WEIGHT = 0.8
#: A rare flag or level is many deviations up in a cluster where it is still the exception. So its strength is at most
#: this many times the difference in its share.
MOST_STRENGTH_FOR_A_SHARE = 4
#: Strengths that agree to this many decimals are equal, and effects this close are the same.
STRENGTH_DECIMALS = 9
SAME_EFFECT = 1e-6

#: In deviations from the table's mean, what it takes to be a trait at all, and to go into a name.
NOTICEABLE = 0.01
NAMEWORTHY = 0.3
#: A name has this many traits, and one more where they would not tell it from another.
TRAITS_IN_A_NAME = 2
#: Series that make up this share of the used columns are what the clusters are about.
LEADING_SHARE = 0.5


@dataclass(frozen=True, eq=False, kw_only=True)
class Trait:
    column: str
    #: Such as "Income 76,000, against 52,000 overall".
    sentence: Text
    #: Such as "high Income". None if it is true of too few of the cluster's rows to name it by.
    phrase: Phrase | None
    #: How many deviations the cluster lies from the table.
    effect: float
    #: The level that it names, as that is shown, if the column is a category.
    level: str | None = None
    #: Whether it goes into a name whatever its effect: it tells the cluster from one that has about its means, or
    #: says what its line looks like.
    is_form: bool = False
    #: Whether its phrase is the cluster's whole name.
    is_the_name: bool = False


@dataclass(frozen=True, eq=False)
class _Candidate:
    trait: Trait
    #: The effect of the same amount or level in every cluster.
    effects: Vector

    def repeats(self, other: "_Candidate") -> bool:
        """Whether both tell the same story in every cluster, as one length in two units does."""
        return np.allclose(np.abs(self.effects), np.abs(other.effects), atol=SAME_EFFECT)


def traits_of(
    profiles: Sequence[Profile], k: int, truth: str | None, series: Sequence[SeriesProfile] = ()
) -> list[list[Trait]]:
    """Each cluster's traits, from the strongest. The true labels are never one, and a series or a place is one."""
    traits = _traits_with_series(profiles, k, truth, series)
    return traits if k == 1 else _with_directions(traits, [each for each in profiles if each.name != truth])


def _traits_with_series(
    profiles: Sequence[Profile], k: int, truth: str | None, series: Sequence[SeriesProfile]
) -> list[list[Trait]]:
    if k == 1 or not series:
        return _traits_of_columns(profiles, k, truth)
    described_periods = {name for each in series for name in each.described}
    others = [profile for profile in outside_of(series, profiles) if profile.name not in described_periods]
    periods = sum(len(each.series.columns) for each in series)
    used = {profile.name for profile in others if profile.used}
    leads = series[0].by_shape or periods >= LEADING_SHARE * (periods + len(used))
    traits = []
    for of_series, of_columns in zip(
        _traits_of_series(series, leads), _traits_of_columns(others, k, truth), strict=True
    ):
        if leads:
            # The series' total would only say "high" once more.
            in_order = of_series + [
                trait if trait.column in used else replace(trait, phrase=None) for trait in of_columns
            ]
        else:
            in_order = sorted(of_series[:1] + of_columns, key=lambda trait: (not trait.is_form, -abs(trait.effect)))
        traits.append(in_order[:TRAITS])
    return traits


def _traits_of_series(series: Sequence[SeriesProfile], leads: bool) -> list[list[Trait]]:
    """For each cluster. A series is called by its title unless it is the only one and `leads`."""
    traits: list[list[Trait]] = [[] for _ in series[0].lines]
    for profile in series:
        is_alone = leads and len(series) == 1
        for own, portrait, effects in zip(traits, portraits_of(profile), profile.effects, strict=True):
            trait = Trait(
                column=profile.series.columns[0],
                sentence=portrait.course,
                phrase=portrait.phrase,
                effect=float(np.sqrt(np.mean(effects * effects))),
                is_form=leads,
            )
            if not is_alone:
                sentence = Text("{label}: {value}", label=profile.title, value=portrait.course)
                trait = replace(trait, sentence=sentence, phrase=Answered((profile.title,), portrait.phrase))
            own.append(trait)
            if is_alone and portrait.size:
                own.append(replace(trait, sentence=portrait.size, phrase=None))
    return [sorted(own, key=lambda trait: -trait.effect) for own in traits]


def _traits_of_columns(profiles: Sequence[Profile], k: int, truth: str | None) -> list[list[Trait]]:
    eligible = [profile for profile in profiles if profile.name != truth and not profile.is_lesser_copy]
    # Of two columns that say the same, the one that has words for it wins.
    plain = sorted((each for each in eligible if not isinstance(each, CoordinateProfile)), key=_has_only_codes)
    if k == 1 or not plain:
        return [[] for _ in range(k)]
    strengths = np.array([_strengths(profile) for profile in plain]).round(STRENGTH_DECIMALS)
    traits = []
    for cluster, form in enumerate(forms_of(eligible, k)):
        strongest = np.argsort(-strengths[:, cluster], kind="stable")[:CANDIDATES]
        of_means = _first_traits([plain[place] for place in strongest], cluster)
        traits.append(_with_form(of_means, form) if form else of_means)
    return traits


def suggest_names(traits: Sequence[Sequence[Trait]]) -> list[str]:
    """A different name for each cluster, from its strongest traits."""
    if len(traits) == 1:
        return [tr("All rows")]
    phrases_by_cluster = [_nameworthy_phrases(own_traits) for own_traits in traits]
    clusters_with = Counter(frozenset(phrases[:TRAITS_IN_A_NAME]) for phrases in phrases_by_cluster)
    names = []
    taken: set[str] = set()
    for phrases in phrases_by_cluster:
        chosen = phrases[:TRAITS_IN_A_NAME]
        if clusters_with[frozenset(chosen)] > 1:
            chosen = phrases[: TRAITS_IN_A_NAME + 1]
        name = joined(chosen) or tr("Near the average")
        names.append(unused_name(name[0].upper() + name[1:], taken))
    return names


def _with_directions(traits: list[list[Trait]], profiles: Sequence[Profile]) -> list[list[Trait]]:
    """A place that was clustered on is one trait. Where it is all that was, it comes first and names the clusters."""
    all_areas = used_areas(profiles)
    is_the_name = len(all_areas) == 1 and all(isinstance(each, CoordinateProfile) for each in profiles if each.used)
    for areas in all_areas:
        directions = directions_as_names(areas, profiles) if is_the_name else directions_of(areas)
        title = place_title(areas.place) if len(all_areas) > 1 else None
        for own_traits, direction in zip(traits, directions, strict=True):
            if direction is None:
                continue
            trait = replace(_direction_trait(direction, areas.place.latitude, title), is_the_name=is_the_name)
            stronger = (
                []
                if is_the_name
                else [other for other in own_traits if other.is_form or abs(other.effect) > trait.effect]
            )
            own_traits.insert(len(stronger), trait)
            del own_traits[TRAITS:]
    return traits


def _direction_trait(direction: Direction, column: str, title: str | None) -> Trait:
    """The `title` tells its place from the table's others."""
    if title is None:
        return Trait(column=column, sentence=direction.sentence, phrase=direction.phrase, effect=direction.effect)
    sentence = Text("{label}: {value}", label=title, value=direction.sentence)
    return Trait(column=column, sentence=sentence, phrase=Answered((title,), direction.phrase), effect=direction.effect)


def _with_form(traits: Sequence[Trait], form: Form) -> list[Trait]:
    """The form comes early enough to be in the name. Slight differences of means would only distract from it."""
    strong = [trait for trait in traits if abs(trait.effect) >= NAMEWORTHY]
    of_form = Trait(column=form.column, sentence=form.sentence, phrase=form.phrase, effect=0.0, is_form=True)
    strong.insert(TRAITS_IN_A_NAME - 1, of_form)
    return strong[:TRAITS]


def _nameworthy_phrases(traits: Sequence[Trait]) -> list[Phrase]:
    nameworthy = [trait for trait in traits if trait.is_the_name]
    nameworthy = nameworthy or [trait for trait in traits if trait.is_form or abs(trait.effect) >= NAMEWORTHY]
    phrases = [trait.phrase for trait in nameworthy if trait.phrase]
    return list(dict.fromkeys(phrases))


def _has_only_codes(profile: Profile) -> bool:
    return isinstance(profile, CategoryProfile) and profile.levels[0].isdecimal()


def _strengths(profile: Profile) -> Vector:
    """How much the column sets each cluster apart."""
    if isinstance(profile, CategoryProfile):
        strengths = _level_strengths(profile).max(axis=1)
    elif profile.flag:
        differences = np.abs(np.nan_to_num(profile.means - profile.mean))
        strengths = np.minimum(np.abs(profile.effects), MOST_STRENGTH_FOR_A_SHARE * differences)
    else:
        strengths = np.abs(profile.effects)
    return strengths if profile.used else strengths * DESCRIBING_WEIGHT


def _level_strengths(profile: CategoryProfile) -> Matrix:
    """Clusters × levels. Negative for a level that is rarer in the cluster than in the table."""
    return np.minimum(profile.effects, MOST_STRENGTH_FOR_A_SHARE * (profile.shares - profile.overall))


def _first_traits(profiles: Sequence[Profile], cluster: int) -> list[Trait]:
    chosen: list[_Candidate] = []
    for profile in profiles:
        if isinstance(profile, CategoryProfile):
            candidate = _category_candidate(profile, cluster)
        else:
            candidate = _amount_candidate(profile, cluster)
        if abs(candidate.trait.effect) > NOTICEABLE and not any(candidate.repeats(other) for other in chosen):
            chosen.append(candidate)
        if len(chosen) == TRAITS:
            break
    return [candidate.trait for candidate in chosen]


def _category_candidate(profile: CategoryProfile, cluster: int) -> _Candidate:
    place = int(_level_strengths(profile)[cluster].argmax())
    level = profile.levels[place]
    share = profile.shares[cluster, place]
    effects = profile.effects[:, place]
    sentence = Text(
        "{name} “{level}” {own}, against {all} overall",
        name=profile.titles.short(profile.name),
        level=shorten(level),
        own=percent(share),
        all=percent(profile.overall[place]),
    )
    phrase = category_phrase(profile, cluster, place)
    trait = Trait(column=profile.name, sentence=sentence, phrase=phrase, effect=float(effects[cluster]), level=level)
    return _Candidate(trait, effects)


def _amount_candidate(profile: AmountProfile, cluster: int) -> _Candidate:
    effects = profile.effects
    effect = float(effects[cluster])
    # One word is enough to tell what the numbers mean.
    overall = profile.number(None) if profile.word(cluster) else profile.text(None, with_unit=True)
    sentence = Text(
        "{name} {own}, against {all} overall",
        name=profile.titles.short(profile.name),
        own=profile.text(cluster, with_unit=True),
        all=overall,
    )
    phrase = amount_phrase(profile, cluster)
    return _Candidate(Trait(column=profile.name, sentence=sentence, phrase=phrase, effect=effect), effects)
