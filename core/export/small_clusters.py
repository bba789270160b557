"""Keeps a report from describing a cluster so small that its figures would give its rows away."""

from dataclasses import replace

import numpy as np

from core.analysis.findings import Findings
from core.analysis.profiles import AmountProfile, Profile
from core.analysis.rules import Rule
from core.base.arrays import Mask
from core.base.text import tr
from core.model.model import Model

#: The means of one row are that row, and either of two rows can be worked out from the other.
FEWEST_DESCRIBED = 3

_NO_RULE = Rule(conditions=(), right=0, covers=0, sample=None)


def withhold_findings(findings: Findings) -> Findings:
    """The findings without the means, categories, traits and rule of any small cluster."""
    is_small = findings.result.sizes < FEWEST_DESCRIBED
    profiles = [_withhold_profile(profile, is_small) for profile in findings.profiles]
    traits = [[] if small else own for own, small in zip(findings.traits, is_small, strict=True)]
    rules = findings.rules
    if rules:
        rules = [_NO_RULE if small else rule for rule, small in zip(rules, is_small, strict=True)]
    return replace(findings, profiles=profiles, traits=traits, rules=rules)


def withhold_names(model: Model) -> list[str]:
    """A suggested name is made of traits, so a small cluster keeps its name only if the user typed it."""
    names = model.names
    for cluster in np.flatnonzero(model.sizes < FEWEST_DESCRIBED).tolist():
        if cluster not in model.typed:
            names[cluster] = tr("Too small to describe")
    return names


def _withhold_profile(profile: Profile, is_small: Mask) -> Profile:
    if isinstance(profile, AmountProfile):
        return replace(profile, means=np.where(is_small, np.nan, profile.means))
    return replace(profile, shares=np.where(is_small[:, None], 0, profile.shares))
