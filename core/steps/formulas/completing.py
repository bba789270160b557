"""What could finish the name that is being typed."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from core.base.formatting import abridge
from core.base.names import name_key
from core.steps.formulas.catalogue import Function
from core.steps.formulas.tokens import Token, tokens_of
from core.steps.references import reference

#: A value may follow these words. After any other, an operator is being typed.
_BEFORE_A_VALUE = ("AND", "OR", "NOT", "IF", "THEN", "ELSE", "ELSEIF", "WHEN", "BETWEEN", "DISTINCT")
#: The most words of a name that is being typed without its brackets.
_MOST_WORDS = 6
#: The characters of a column's name that a list shows.
_MOST_SHOWN = 70
#: What is left of a name in brackets, when the cursor stands within it.
_REST_OF_NAME = re.compile(r"[^\[\]]*+\]")
_REST_OF_WORD = re.compile(r"\w*")


@dataclass(frozen=True, kw_only=True)
class Completion:
    shown: str
    sentence: str = ""
    #: It takes the place of `formula[start:end]`.
    text: str
    start: int
    end: int
    #: Where in `text` the cursor then stands.
    cursor: int


def for_column(name: str, start: int, end: int) -> Completion:
    text = reference(name)
    return Completion(shown=abridge(name, _MOST_SHOWN), text=text, start=start, end=end, cursor=len(text))


def for_function(function: Function, start: int, end: int, *, inside: str = "") -> Completion:
    """The cursor goes between its brackets."""
    return Completion(
        shown=str(function.written),
        sentence=str(function.sentence),
        text=f"{function.name}({inside})",
        start=start,
        end=end,
        cursor=len(function.name) + 1 + len(inside),
    )


def completions(formula: str, cursor: int, names: Collection[str], functions: Sequence[Function]) -> list[Completion]:
    """The likeliest first."""
    tokens = tokens_of(formula[:cursor])
    if not tokens or tokens[-1].span.end < cursor:
        return []
    last = tokens[-1]
    if last.kind == "unclosed_name":
        rest = _REST_OF_NAME.match(formula, cursor)
        end = rest.end() if rest else cursor
        return [for_column(name, last.span.start, end) for name in _matching(last.value, names)]
    if last.kind != "word":
        return []

    rest = _REST_OF_WORD.match(formula, cursor)
    end = rest.end() if rest else cursor
    for first in _words_before(tokens):
        start = first.span.start
        typed = name_key(formula[start:cursor])
        if found := [for_column(name, start, end) for name in names if name_key(name).startswith(typed)]:
            return found
    if len(tokens) > 1 and not _takes_value(tokens[-2]):
        return []
    start = last.span.start
    columns = _matching(last.value, names)
    leading = [name for name in columns if name_key(name).startswith(name_key(last.value))]
    called = [function for function in functions if _starts_with(function, last.keyword)]
    return [
        *(for_column(name, start, end) for name in leading),
        *(_in_place(for_function(function, start, end), formula) for function in called),
        *(for_column(name, start, end) for name in columns[len(leading) :]),
    ]


def _in_place(call: Completion, formula: str) -> Completion:
    """A function that takes the place of another keeps its brackets."""
    return replace(call, text=call.text.removesuffix("()")) if formula.startswith("(", call.end) else call


def _matching(typed: str, names: Collection[str]) -> list[str]:
    """The name itself, then those that start so, and then those that have it inside."""
    wanted = name_key(typed)
    keys = {name: name_key(name) for name in names}
    found = [name for name, key in keys.items() if wanted in key]
    return sorted(found, key=lambda name: (keys[name] != wanted, not keys[name].startswith(wanted)))


def _starts_with(function: Function, typed: str) -> bool:
    """Another of its names counts once it is whole, or the list would seem to have strangers in it."""
    return function.name.upper().startswith(typed) or typed in function.other_names


def _words_before(tokens: Sequence[Token]) -> list[Token]:
    """Those in a row before the last, from the earliest: "Order D" may be on its way to Order Date."""
    words: list[Token] = []
    for token in reversed(tokens[-_MOST_WORDS:-1]):
        if token.kind != "word":
            break
        words.insert(0, token)
    return words


def _takes_value(token: Token) -> bool:
    return token.is_word(*_BEFORE_A_VALUE) or (token.kind == "sign" and not token.is_sign(")", "%"))
