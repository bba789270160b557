"""The titles of the tabs. The View menu lists them before the tabs themselves, and their charts, are loaded."""

from core.base.text import Text

TAB_TITLES = (Text("Map"), Text("Profiles"), Text("Rows"), Text("Choose K"), Text("Compare"), Text("Dendrogram"))
#: This one is there only while the result has a tree.
DENDROGRAM_TAB = 5
