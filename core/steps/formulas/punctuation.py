"""The mistakes that show in a formula's tokens, before it is parsed."""

import re
from collections.abc import Sequence

from core.base.text import Text
from core.steps.formulas.mistakes import Mistake, Span, whole_of
from core.steps.formulas.tokens import Token, tokens_of

#: Excel's limit for a formula.
MOST_CHARACTERS = 8_192
#: A NUL would end a query, and half of a surrogate pair has no UTF-8.
_UNUSABLE = re.compile("[\0\ud800-\udfff]")


def checked_tokens(formula: str) -> list[Token]:
    """Without a leading =. Each name, text and bracket among them is closed."""
    if len(formula) > MOST_CHARACTERS:
        text = Text("A formula can have at most {n:,} characters: compute it in several steps.", n=MOST_CHARACTERS)
        raise Span(formula, MOST_CHARACTERS, len(formula)).mistake(text)
    if unusable := _UNUSABLE.search(formula):
        raise _meaningless(Span(formula, *unusable.span()))
    tokens = tokens_of(formula)
    if tokens and tokens[0].is_sign("="):
        del tokens[0]
    if not tokens:
        raise whole_of(formula).mistake(Text("The formula is empty."))
    for token in tokens:
        _check_token(token)
    _check_brackets(tokens)
    _check_commas(tokens)
    return tokens


def comma_in_number(span: Span) -> Mistake | None:
    """The likely cause of a value too many in this part of a formula: a number such as 0,5."""
    inside = [token for token in tokens_of(span.formula) if span.start <= token.span.start < span.end]
    return next((_comma_mistake(before, after) for before, after in _digits_around_commas(inside)), None)


def _check_token(token: Token) -> None:
    if token.kind == "unclosed_name":
        raise token.span.mistake(Text("This name has no closing ]."))
    if token.kind == "unclosed_text":
        raise token.span.mistake(Text("This text has no closing quote."))
    if token.kind != "stray":
        return
    if token.value in "]］】":
        raise token.span.mistake(Text("This ] has no [ before it."))
    if token.value in "|!":
        raise token.span.mistake(Text("Join conditions with AND, OR and NOT, and texts with &."))
    raise _meaningless(token.span)


def _meaningless(character: Span) -> Mistake:
    sign = character.written
    shown = sign if sign.isprintable() else f"U+{ord(sign):04X}"
    return character.mistake(Text("“{sign}” has no meaning in a formula.", sign=shown))


def _check_brackets(tokens: Sequence[Token]) -> None:
    opened = []
    for token in tokens:
        if token.is_sign("("):
            opened.append(token)
        elif token.is_sign(")"):
            if not opened:
                raise token.span.mistake(Text("This ) has no ( before it."))
            opened.pop()
    if opened:
        raise opened[-1].span.mistake(Text("This ( is never closed: add a )."))


def _check_commas(tokens: Sequence[Token]) -> None:
    """Read as two values, these would give a wrong answer without a word: MAX([a]; 0,5) and MAX([a], 1,000)."""
    has_semicolons = any(token.is_sign(";") for token in tokens)
    for before, after in _digits_around_commas(tokens):
        is_thousands = after.value.startswith("000") and not before.value.startswith("0")
        if has_semicolons or is_thousands:
            raise _comma_mistake(before, after)


def _digits_around_commas(tokens: Sequence[Token]) -> list[tuple[Token, Token]]:
    return [
        (before, after)
        for before, comma, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if comma.is_sign(",") and before.kind == after.kind == "number" and after.span.start == before.span.end + 1
    ]


def _comma_mistake(before: Token, after: Token) -> Mistake:
    text = Text("Write numbers with a decimal point and no commas, such as 0.5 or 1000.")
    return before.span.through(after.span).mistake(text)
