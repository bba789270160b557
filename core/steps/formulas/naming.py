"""Finds the columns that a formula names, and says what may have been meant where it finds none."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches

from core.base.formatting import abridge, listing, one_line
from core.base.names import as_words, name_key
from core.base.text import Text
from core.steps.formulas.mistakes import Mistake, NoSuchColumn, Span
from core.steps.formulas.tokens import tokens_of
from core.steps.references import column_meant, reference

#: How alike two names must be for one to be suggested. It lets one character of three be wrong.
_LEAST_LIKENESS = 0.65


def columns_named(formula: str, names: Collection[str]) -> list[str]:
    """Each once, in the formula's order. The formula may have mistakes."""
    tokens = tokens_of(formula)
    found = []
    for place, token in enumerate(tokens):
        is_called = any(following.is_sign("(") for following in tokens[place + 1 : place + 2])
        if token.kind == "name" or (token.kind == "word" and not is_called):
            found.append(column_meant(token.value, names))
    return [name for name in dict.fromkeys(found) if name is not None]


def closest(wanted: str, names: Collection[str]) -> str | None:
    """The name that was most likely meant, if any is near."""
    by_words = {as_words(name): name for name in reversed(list(names))}
    words = as_words(wanted)
    if not words:
        return None
    near = get_close_matches(words, by_words, n=1, cutoff=_LEAST_LIKENESS)
    near += [longer for longer in by_words if f" {words} " in f" {longer} "]
    return by_words[near[0]] if near else None


def no_such_column(wanted: str, names: Collection[str], span: Span, *, is_bare: bool = False) -> NoSuchColumn:
    return NoSuchColumn(_absence(wanted, names, is_bare=is_bare), wanted, span)


def did_you_mean(wanted: str, meant: str) -> Text:
    return Text("There is no column “{name}”. Did you mean {column}?", name=abridge(wanted), column=reference(meant))


def _absence(wanted: str, names: Collection[str], *, is_bare: bool) -> Text:
    name = abridge(wanted)
    alike = [reference(other) for other in names if name_key(other) == name_key(wanted)]
    if alike:
        return Text("“{name}” could be any of {columns}: write it exactly.", name=name, columns=listing(alike))
    if meant := closest(wanted, names):
        return did_you_mean(wanted, meant)
    if is_bare:
        return Text('There is no column “{name}”. If it is a text, put it in quotes: "{name}".', name=name)
    return Text("There is no column “{name}”.", name=name)


def lacking_brackets(formula: str, mistake: Mistake, names: Collection[str]) -> Mistake | None:
    """The mistake's real cause, if it lies in a name such as Order Date or Sub-Category that was written bare."""
    tokens = tokens_of(formula)
    starts = {token.span.start for token in tokens if token.kind not in ("name", "text")}
    spans = {(token.span.start, token.span.end) for token in tokens}
    for name, span in _written_out(formula, names):
        if span.end <= mistake.start or mistake.end <= span.start:
            continue
        if "]" in name and formula.endswith("[", 0, span.start):
            return span.mistake(Text("A ] in a name is written twice: {column}.", column=reference(name)))
        if span.start in starts and (span.start, span.end) not in spans:
            text = Text("A name with spaces or signs needs square brackets: {column}.", column=reference(name))
            return span.mistake(text)
    return None


def _written_out(formula: str, names: Collection[str]) -> Iterator[tuple[str, Span]]:
    """Wherever a name's very characters stand, the longest names first."""
    folded = one_line(formula).casefold()
    present = [name for name in names if name.strip() and one_line(name).casefold() in folded]
    for name in sorted(present, key=len, reverse=True):
        pattern = r"\s+".join(map(re.escape, name.split()))
        for match in re.finditer(rf"(?<!\w){pattern}(?!\w)", formula, re.IGNORECASE):
            yield name, Span(formula, *match.span())
