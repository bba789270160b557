"""The kinds of assigner that a method can find, by their names in project files."""

from core.engine.assigners.assigner import Assigner
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.assigners.priced import PricedCentres
from core.engine.assigners.soft import FuzzyCentres, GaussianMixture

FOUND_KINDS: dict[str, type[Assigner]] = {
    NearestCentre.kind: NearestCentre,
    PricedCentres.kind: PricedCentres,
    FuzzyCentres.kind: FuzzyCentres,
    GaussianMixture.kind: GaussianMixture,
}
