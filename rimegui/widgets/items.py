"""What the models behind lists and tables share."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt

#: Qt may hand a model either kind.
Index = QModelIndex | QPersistentModelIndex
#: How a number sits in its cell.
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

# What a view may ask of a cell. It asks about every cell at every repaint, so these are looked up once.
TEXT = Qt.ItemDataRole.DisplayRole
TOOLTIP = Qt.ItemDataRole.ToolTipRole
ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole
BACKGROUND = Qt.ItemDataRole.BackgroundRole
DECORATION = Qt.ItemDataRole.DecorationRole
