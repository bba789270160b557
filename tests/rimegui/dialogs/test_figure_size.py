"""Saving a figure at a chosen size."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage

from rimegui.dialogs.figure_size import FigureSize


def test_the_picture_has_the_pixels_that_the_dialog_promised(three_clusters):
    user = three_clusters
    _, save_at_another_size, _ = user.space.figure_buttons[user.space.map.chart].menu().actions()
    promised = []

    def choose_four_by_eight_inches():
        dialog = user.dialog(FigureSize)
        for name, value in {"width": 10.16, "height": 20.32, "dpi": 150}.items():
            dialog.form.fields[name].widget.setValue(value)
        promised.append(dialog.pixels.text())
        dialog.save_button.click()

    QTimer.singleShot(0, choose_four_by_eight_inches)
    picture = QImage(str(user.choose(save_at_another_size, "small.png")))

    assert promised == ["As PNG: 600 × 1,200 pixels"]
    assert (picture.width(), picture.height()) == (600, 1_200)
