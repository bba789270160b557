"""Every kind of assigner, by its name in project files."""

from core.engine.assigners.assigner import Assigner
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.assigners.priced import PricedCentres
from core.engine.assigners.soft import FuzzyCentres, GaussianMixture

ASSIGNERS: dict[str, type[Assigner]] = {
    NearestCentre.kind: NearestCentre,
    PricedCentres.kind: PricedCentres,
    FuzzyCentres.kind: FuzzyCentres,
    GaussianMixture.kind: GaussianMixture,
}
