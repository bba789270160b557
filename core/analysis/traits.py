"""What sets each cluster apart, and names made from that."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.analysis.profiles import AmountProfile, CategoryProfile, Profile
from core.base import vocabulary
from core.base.formatting import abridge, percent, shorten
from core.base.names import unused_name
from core.base.text import Text, tr

TRAITS = 3
#: A trait must be this many deviations from the table's mean to go into a name.
NAMEWORTHY = 0.3
_CANDIDATES = 12


@dataclass(frozen=True, eq=False)
class Trait:
    column: str
    #: Such as "Income 76,000, against 52,000 overall".
    sentence: Text
    #: Such as "high Income". None if it is true of too few of the cluster's rows to name it by.
    phrase: str | None
    effect: float


def traits_of(profiles: Sequence[Profile], k: int, truth: str | None) -> list[list[Trait]]:
    """Each cluster's strongest traits. Of columns that tell the same story in every cluster, only the first counts."""
    eligible = [profile for profile in profiles if profile.name != truth]
    if k == 1 or not eligible:
        return [[] for _ in range(k)]
    strengths = np.array([_strengths(profile) for profile in eligible]).round(9)
    found = []
    for cluster in range(k):
        chosen: list[tuple[Trait, np.ndarray]] = []
        for i in np.argsort(-strengths[:, cluster], kind="stable")[:_CANDIDATES]:
            trait, pattern = _trait(eligible[i], cluster)
            repeats = any(np.allclose(np.abs(pattern), np.abs(other), atol=1e-6) for _, other in chosen)
            if len(chosen) < TRAITS and abs(trait.effect) > 0.01 and not repeats:
                chosen.append((trait, pattern))
        found.append([trait for trait, _ in chosen])
    return found


def _strengths(profile: Profile) -> np.ndarray:
    if isinstance(profile, AmountProfile):
        # A rare flag is many deviations up in a cluster where it is still the exception.
        strengths = np.abs(profile.effects)
        if profile.flag:
            strengths = np.minimum(strengths, 4 * np.abs(np.nan_to_num(profile.means - profile.mean)))
    else:
        strengths = _level_strengths(profile).max(axis=1)
    return strengths * (1.0 if profile.used else 0.8)


def _level_strengths(profile: CategoryProfile) -> np.ndarray:
    return np.minimum(profile.effects, 4 * (profile.shares - profile.overall))


def _trait(profile: Profile, cluster: int) -> tuple[Trait, np.ndarray]:
    """The trait, and its effect in every cluster."""
    name, short = profile.name, abridge(_without_aside(profile.name), 26)
    phrase: str | None
    if isinstance(profile, CategoryProfile):
        level = int(_level_strengths(profile)[cluster].argmax())
        effects, share, value = profile.effects[:, level], profile.shares[cluster, level], profile.levels[level]
        values = {"name": name, "level": shorten(value), "own": percent(share), "all": percent(profile.overall[level])}
        sentence = Text("{name} “{level}” {own}, against {all} overall", **values)
        phrase = _level_phrase(short, shorten(_without_aside(value), 28), value) if share >= 0.6 else None
    else:
        effects, high = profile.effects, profile.effects[cluster] > 0
        sentence = Text(
            "{name} {own}, against {all} overall", name=name, own=profile.text(cluster), all=profile.text(None)
        )
        if profile.flag:
            share = profile.means[cluster] if high else 1 - profile.means[cluster]
            phrase = _level_phrase(short, "yes" if high else "no") if share >= 0.6 else None
        elif profile.style in ("date", "year"):
            phrase = tr("late {name}", name=short) if high else tr("early {name}", name=short)
        elif abs(effects[cluster]) > 2:
            phrase = tr("very high {name}", name=short) if high else tr("very low {name}", name=short)
        else:
            phrase = tr("high {name}", name=short) if high else tr("low {name}", name=short)
    return Trait(name, sentence, phrase, float(effects[cluster])), effects


def _without_aside(text: str) -> str:
    """The column "Body mass (g)" is "Body mass" in a name. "Score (2)" needs its number."""
    return re.sub(r"(?<=\S)\s*[(（](?!\d+\))[^()]*[)）]$", "", text)


def _level_phrase(name: str, level: str, in_full: str = "") -> str:
    if level.casefold() in vocabulary.words("cells.yes"):
        return tr("with {name}", name=name)
    if level.casefold() in vocabulary.words("cells.no"):
        return tr("no {name}", name=name)
    # A level such as "No internet service" explains itself, and "A" or "2" does not.
    return level if len(in_full.split()) > 2 else tr("{name} {level}", name=name, level=level)


def suggest_names(traits: Sequence[Sequence[Trait]]) -> list[str]:
    """Two traits for each cluster, or three where two would not tell it from another."""
    if len(traits) == 1:
        return [tr("All rows")]
    phrases = [
        list(dict.fromkeys(trait.phrase for trait in own if trait.phrase and abs(trait.effect) >= NAMEWORTHY))
        for own in traits
    ]
    alike = Counter(frozenset(own[:2]) for own in phrases)
    names, taken = [], set[str]()
    for own in phrases:
        name = tr(", ").join(own[: 2 if alike[frozenset(own[:2])] == 1 else 3]) or tr("Near the average")
        names.append(unused_name(name[0].upper() + name[1:], taken))
    return names
