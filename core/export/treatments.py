"""How a column was prepared, in words that give no row away."""

import math

from core.analysis.profiles import AmountProfile
from core.base.text import Text
from core.export.remainder import Remainder
from core.model.small_groups import MANY
from core.prepare.features import Amount, Feature

#: Means that differ by less than this share of the spread are the same.
ROUNDING = 1e-6


def public_treatment(feature: Feature, scale: str, remainder: Remainder) -> Text:
    """As `describe` has it, but with the centre and the spread only where they are safe."""
    if not isinstance(feature, Amount) or feature.two_valued or feature.log_unit or scale == "none":
        # These are described without any figure of the column.
        return feature.describe()
    if scale == "minmax":
        return Text("Measured from its minimum in steps of its range")
    if _are_figures_safe(feature, scale, remainder):
        return feature.describe()
    if scale == "robust":
        return Text("Measured from its median in steps of its interquartile range")
    if feature.cap:
        return Text("Standardised, and capped at {cap:g} deviations", cap=feature.cap)
    return Text("Standardised")


def _are_figures_safe(feature: Amount, scale: str, remainder: Remainder) -> bool:
    """Whether they are made of nothing but what the profile tells anyway, and the quartiles of many values."""
    result = remainder.result
    lacks_values = not remainder.is_described.all() or feature.name in remainder.thin_columns
    # A refit's preparation is that of another table, of which nothing is known.
    if result is None or lacks_values or result.refitted:
        return False
    count = remainder.value_counts[feature.name]
    blanks = len(result.rows) - count if result.recipe.preparation.blanks == "fill" else 0
    uses_the_median = blanks > 0 or scale == "robust"
    if uses_the_median and count < MANY:
        return False
    if scale == "robust":
        return True
    # Auto scaling pulls in a wild value before it takes the mean. The difference from the true mean would give it.
    profile = remainder.named_profiles[feature.name]
    assert isinstance(profile, AmountProfile)
    filled_mean = (count * profile.mean + blanks * feature.fill) / (count + blanks)
    return math.isclose(feature.centre, filled_mean, abs_tol=ROUNDING * feature.spread, rel_tol=0)
