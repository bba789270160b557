"""How a column and a text are written in a formula."""


def reference(name: str) -> str:
    return "[" + name.replace("]", "]]") + "]"


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
