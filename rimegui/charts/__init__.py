"""Each chart is drawn by one piece of code, for the screen and for files. Charts are given data, and know no state."""

# pyqtgraph uses whichever binding of Qt is loaded already, and would otherwise try PyQt first.
import PySide6.QtCore  # noqa: F401
