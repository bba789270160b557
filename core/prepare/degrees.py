"""The range of latitudes and longitudes, and how they are written for reading."""

POLE = 90.0
HALF_TURN = 180.0
TURN = 360.0

#: About a metre.
MOST_DECIMALS = 5


def latitude_text(degrees: float, decimals: int | None = None) -> str:
    """Such as 36.34°N. Without `decimals` it has as many as it needs. A map's edge may lie beyond a pole."""
    if abs(degrees) > POLE:
        return ""
    return _with_side(degrees, decimals, sides=("N", "S"))


def longitude_text(degrees: float, decimals: int | None = None) -> str:
    """Such as 94.07°W, however many turns the number counts."""
    return _with_side((degrees + HALF_TURN) % TURN - HALF_TURN, decimals, sides=("E", "W"))


def _with_side(degrees: float, decimals: int | None, sides: tuple[str, str]) -> str:
    number = f"{abs(degrees):.{MOST_DECIMALS if decimals is None else decimals}f}"
    if decimals is None:
        number = number.rstrip("0").removesuffix(".")
    if float(number) in (0, HALF_TURN):
        return f"{number}°"
    positive, negative = sides
    return f"{number}°{positive if degrees > 0 else negative}"
