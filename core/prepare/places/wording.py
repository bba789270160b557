"""How places and distances are written for reading."""

from core.base.formatting import readable
from core.base.text import tr
from core.prepare.places.place import Place
from core.prepare.roles.names import Name

_METRES_IN_A_KM = 1000


def distance_text(kilometres: float) -> str:
    metres = round(kilometres * _METRES_IN_A_KM)
    if metres < _METRES_IN_A_KM:
        return tr("{n:,} m", n=metres)
    return tr("{distance} km", distance=readable(kilometres, digits=3))


def place_title(place: Place) -> str:
    """What tells it from another place: "pickup", of "pickup_latitude" and "pickup_longitude"."""
    of_the_longitude = Name.of(place.longitude).words
    shared = [word for word in Name.of(place.latitude).words if word in of_the_longitude]
    # East Asian names come apart into characters, of which the last belongs to both "latitude" and "longitude".
    is_telling = bool(shared) and place.latitude.isascii()
    return " ".join(shared) if is_telling else f"{place.latitude}/{place.longitude}"
