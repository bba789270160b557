"""The one error that is shown to the user as a message. Any other is a bug."""

from core.base.text import Text

OUT_OF_MEMORY = Text("The computer ran out of memory: close other programs, or use fewer rows or columns.")


class UserError(ValueError):
    """Something that the user can put right. The message says how."""

    #: For a workbook whose sheet could not be read: the sheets to choose from.
    sheets: tuple[str, ...] = ()

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text
