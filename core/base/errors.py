"""The one error that is shown to the user as a message. Any other is a bug."""

from core.base.text import Text


class UserError(ValueError):
    """Something that the user can put right. The message says how."""

    #: For a workbook whose sheet could not be read: the sheets to choose from.
    sheets: tuple[str, ...] = ()

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text
