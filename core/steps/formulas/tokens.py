"""Cuts a formula into names, values and signs.

sqlglot's tokenizer is made for SQL: it drops comments, reserves words such as Order, and stops at an unclosed quote.
This one takes any text, so that an editor can use it on a formula that is half typed.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal, cast

from core.steps.formulas.mistakes import Span

#: A "name" stands in brackets. A "word" is bare, and may be a column, a function or a keyword.
Kind = Literal["name", "word", "text", "number", "date", "sign", "unclosed_name", "unclosed_text", "stray"]

#: What other keyboards and word processors give, besides the full-width forms.
_LOOKALIKES = str.maketrans("【】、×÷−–《》‘’„", "[],*/--<>''“")
_SAME_SIGNS = {"==": "=", "!=": "<>", "≠": "<>", "≤": "<=", "≥": ">=", "**": "^"}
#: Anything but spaces, signs and quotes: `\w` would leave out the vowel marks of Hindi and Thai.
_LETTER = r"[^\s\x00-/:-@\[-^`{-\x7f“”≠≤≥。]"
#: A date needs no quotes. As a sum it would be taken, without a word, for a number.
_DAY = r"(?:19|20)[0-9]{2}(?:-[0-9]{1,2}-|/[0-9]{1,2}/)[0-9]{1,2}"
#: A name or a text ends with the mark that belongs to its first one, so these are matched on the formula as typed.
_ENCLOSED = re.compile(
    r"""(?P<name>\[@\[[^\[\]]*\]\](?!\])|\[(?:[^\]]|\]\])*+\]|[【［][^】］\]]*[】］\]]|\[[^\[】］]*[】］])
    |(?P<text>"(?:[^"]|"")*+"|'(?:[^']|'')*+'|["“”„＂][^"“”＂]*["“”＂]|['‘’＇][^'‘’＇]*['‘’＇])""",
    re.VERBOSE,
)
#: As a spreadsheet's table writes a name with spaces: [@[Order Date]].
_IN_A_TABLE = re.compile(r"\[@\[([^\[\]]*)\]\]")
_BARE = re.compile(
    rf"""(?P<date>\#{_DAY}\#|{_DAY}(?![0-9.]))
    |(?P<number>(?>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)(?!{_LETTER}))
    |(?P<word>{_LETTER}+)
    |(?P<sign><>|<=|>=|==|!=|\*\*|[-+*/^&%=<>≠≤≥(),;])
    |(?P<unclosed_name>\[.*)
    |(?P<unclosed_text>["'“”].*)
    |(?P<stray>.)""",
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True)
class Token:
    kind: Kind
    #: Without its brackets or quotes. A sign has one spelling, whichever was typed.
    value: str
    span: Span

    def is_sign(self, *signs: str) -> bool:
        return self.kind == "sign" and self.value in signs

    def is_word(self, *words: str) -> bool:
        """`words` are in capitals."""
        return self.kind == "word" and self.keyword in words

    @property
    def keyword(self) -> str:
        return _in_plain_forms(self.value).upper()


def tokens_of(formula: str) -> list[Token]:
    plain = _in_plain_forms(formula)
    tokens = []
    place = 0
    while place < len(formula):
        if plain[place].isspace():
            place += 1
            continue
        match = _ENCLOSED.match(formula, place) or _BARE.match(plain, place)
        assert match
        kind = cast(Kind, match.lastgroup)
        span = Span(formula, place, match.end())
        tokens.append(Token(kind, _value(kind, match[0], span), span))
        place = span.end
    return tokens


def _in_plain_forms(text: str) -> str:
    """Character for character, so that each keeps its place."""
    if text.isascii():
        return text
    return "".join(map(_plain_form, text)).translate(_LOOKALIKES)


def _plain_form(character: str) -> str:
    if unicodedata.east_asian_width(character) == "F":
        return unicodedata.normalize("NFKC", character)[0]
    # Text that is pasted from a web page may have spaces of no width.
    return " " if character in "\u200b\ufeff" else character


def _value(kind: Kind, matched: str, span: Span) -> str:
    match kind:
        case "name" if table_name := _IN_A_TABLE.fullmatch(matched):
            return "@" + table_name[1]
        case "name" | "text":
            closing = matched[-1]
            return matched[1:-1].replace(2 * closing, closing)
        case "unclosed_name" | "unclosed_text":
            return span.written[1:]
        case "sign":
            return _SAME_SIGNS.get(matched, matched)
        case "date" | "number":
            return matched.strip("#")
        case _:
            return span.written
