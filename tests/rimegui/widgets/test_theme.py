import pytest
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from rimegui.widgets.icons import icon
from rimegui.widgets.theme import DARK, LIGHT, look


def luminance(colour):
    """As the Web Content Accessibility Guidelines define it."""
    red, green, blue = (
        channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
        for channel in QColor(colour).getRgbF()[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize(
    ("ink", "background"),
    [("text", "surface"), ("text", "selected"), ("muted", "window"), ("muted", "surface"), ("on_accent", "accent")],
)
def test_text_has_the_contrast_that_the_guidelines_ask_for(theme, ink, background):
    darker, lighter = sorted(luminance(getattr(theme, name)) for name in (ink, background))

    assert (lighter + 0.05) / (darker + 0.05) >= 4.5


def test_choosing_a_theme_recolours_the_application(qtbot):
    with qtbot.waitSignal(look().changed):
        look().choose("dark")

    assert QApplication.palette().color(QPalette.ColorRole.Base).name() == DARK.surface
    assert DARK.surface in QApplication.instance().styleSheet()


def test_choosing_the_theme_in_force_restyles_nothing(qtbot):
    with qtbot.assertNotEmitted(look().changed):
        look().choose("light")


def test_an_icon_takes_the_colour_that_it_is_given():
    picture = icon("run", "#ff0000").pixmap(36).toImage()

    pixels = [picture.pixelColor(x, y) for x in range(36) for y in range(36)]

    assert {pixel.name() for pixel in pixels if pixel.alpha() == 255} == {"#ff0000"}
