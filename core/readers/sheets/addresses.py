"""The names by which a spreadsheet shows its columns and cells. Rows and columns are given as counted from 0."""

from string import ascii_uppercase


def column_letters(column: int) -> str:
    """A to Z, and then AA."""
    rounds, letter = divmod(column, len(ascii_uppercase))
    earlier = column_letters(rounds - 1) if rounds else ""
    return earlier + ascii_uppercase[letter]


def address(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"
