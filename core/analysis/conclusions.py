"""What can be said of each method from the SSEs of its runs."""

from collections.abc import Mapping

from core.analysis.statistics import holm_corrected, rank_test
from core.base.arrays import Vector
from core.base.text import Text
from core.engine.methods.catalogue import METHODS

#: A difference counts if its corrected p is below this.
SIGNIFICANCE = 0.05
#: With fewer runs of either method the test can hardly reach that, so "no difference" would mislead.
FEWEST_RUNS = 5
SMALLEST_SHOWN_P = 0.001


def conclusions_from(errors: Mapping[str, Vector]) -> dict[str, Text]:
    """Each method against the best, by the Mann-Whitney rank test with Holm's correction.

    `errors` holds each method's SSEs, or anything that ranks as they do, from the method with the lowest mean.
    """
    if not errors:
        return {}
    best, *others = errors
    tests = [rank_test(errors[method], errors[best]) for method in others]
    corrected = holm_corrected([test.p for test in tests])

    conclusions = {best: Text("Lowest mean SSE")}
    best_label = METHODS[best].label
    for method, test, p in zip(others, tests, corrected, strict=True):
        if min(len(errors[method]), len(errors[best])) < FEWEST_RUNS:
            conclusions[method] = Text("Too few runs to tell")
        elif p >= SIGNIFICANCE:
            conclusions[method] = Text("No difference on this table ({p})", p=_shown(p))
        elif test.first_is_higher:
            conclusions[method] = Text("Worse than {best} ({p})", best=best_label, p=_shown(p))
        else:
            # A few bad runs can raise the mean of a method that mostly wins.
            conclusions[method] = Text("Usually better than {best} ({p})", best=best_label, p=_shown(p))
    return conclusions


def _shown(p: float) -> str:
    return f"p < {SMALLEST_SHOWN_P}" if p < SMALLEST_SHOWN_P else f"p = {p:.2g}"
