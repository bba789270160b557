"""What the models behind lists and tables share."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt

#: Qt may hand a model either kind.
Index = QModelIndex | QPersistentModelIndex
#: How a number sits in its cell.
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
