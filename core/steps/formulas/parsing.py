"""A formula's text → sqlglot's tree of it, in which each part knows its span. This tree never reaches a database.

sqlglot's parser orders the operators. What stands between them is read here, since it is not SQL: any word may be a
column, and the rules that would read a query, a cast or a window are never entered.
"""

from collections.abc import Sequence
from decimal import Decimal
from typing import ClassVar

import sqlglot.parser
import sqlglot.tokens
from sqlglot import exp
from sqlglot.tokens import TokenType

from core.base.sql_nodes import Node
from core.base.text import Text
from core.steps.formulas.mistakes import Mistake, Span
from core.steps.formulas.punctuation import checked_tokens, comma_in_number
from core.steps.formulas.tokens import Token

#: Brackets, functions and signs within each other. Each takes about 15 of Python's 1,000 frames.
MOST_NESTED = 40

ONE_AT_A_TIME = Text("Compare two values at a time, and join with AND: [Age] > 18 AND [Age] < 65.")

_SIGNS = {
    "+": TokenType.PLUS,
    "-": TokenType.DASH,
    "*": TokenType.STAR,
    "/": TokenType.SLASH,
    "%": TokenType.MOD,
    "^": TokenType.CARET,
    "&": TokenType.AMP,
    "=": TokenType.EQ,
    "<>": TokenType.NEQ,
    "<": TokenType.LT,
    "<=": TokenType.LTE,
    ">": TokenType.GT,
    ">=": TokenType.GTE,
}
_OPERATOR_WORDS = {
    "AND": TokenType.AND,
    "OR": TokenType.OR,
    "NOT": TokenType.NOT,
    "IN": TokenType.IN,
    "BETWEEN": TokenType.BETWEEN,
    "IS": TokenType.IS,
}
#: The words that follow a value.
_AFTER_A_VALUE = ("AND", "OR", "IN", "BETWEEN", "IS", "THEN", "ELSE", "ELSEIF", "END")
#: Keywords with which a condition may start too, as a function or as a column.
_ALSO_AT_A_START = ("NOT", "AND", "OR", "END", "WHEN")


def parsed(formula: str) -> Node:
    return _Parser(checked_tokens(formula)).formula()


def span_of(node: Node) -> Span:
    """An operator that sqlglot read has no span of its own: it runs from its first operand to its last."""
    first = node
    while "span" not in first.meta:
        first = first.this
    last = node
    while "span" not in last.meta:
        last = last.expression or last.this
    return first.meta["span"].through(last.meta["span"])


def _type_of(token: Token) -> TokenType:
    if token.kind == "sign":
        return _SIGNS.get(token.value, TokenType.UNKNOWN)
    if token.kind == "word":
        return _OPERATOR_WORDS.get(token.keyword, TokenType.UNKNOWN)
    return TokenType.UNKNOWN


class _Parser(sqlglot.parser.Parser):
    EXPONENT: ClassVar = {TokenType.CARET: exp.Pow}
    BITWISE: ClassVar = {TokenType.AMP: exp.DPipe}
    RANGE_PARSERS: ClassVar = {
        TokenType.IN: lambda self, subject: self._among(subject),
        TokenType.BETWEEN: lambda self, subject: self._between(subject),
        TokenType.IS: lambda self, subject: self._is_blank(subject),
    }
    EXPRESSION_PARSERS: ClassVar = {exp.Condition: lambda self: self._whole()}

    def __init__(self, tokens: Sequence[Token]) -> None:
        super().__init__()
        last = tokens[-1].span
        self._own = tokens
        self._beyond = Token("stray", "", Span(last.formula, last.end, last.end))
        self._nested = 0

    def formula(self) -> Node:
        # sqlglot is shown only the operators: it knows some of SQL's words by their text alone.
        bare = [sqlglot.tokens.Token(_type_of(token), "") for token in self._own]
        (tree,) = self.parse_into(exp.Condition, bare)
        assert tree is not None
        return tree

    def _ahead(self, count: int = 0) -> Token:
        place = self._index + count
        return self._own[place] if place < len(self._own) else self._beyond

    def _take(self) -> Token:
        token = self._ahead()
        self._advance()
        return token

    def _takes_word(self, *words: str) -> bool:
        is_there = self._ahead().is_word(*words)
        if is_there:
            self._advance()
        return is_there

    def _since(self, start: Span, node: Node) -> Node:
        node.meta["span"] = start.through(self._ahead(-1).span)
        return node

    def _whole(self) -> Node:
        tree = self._value()
        if self._ahead() is not self._beyond:
            raise self._out_of_place()
        return tree

    def _value(self) -> Node:
        tree = self._parse_disjunction()
        assert tree is not None
        return tree

    def _parse_unary(self) -> Node:
        """As in a spreadsheet, a minus binds before a power: -2^2 is 4."""
        first = self._ahead()
        self._nested += 1
        if self._nested > MOST_NESTED:
            raise first.span.mistake(Text("The formula is nested too deeply: compute it in several steps."))
        if first.is_sign("-", "+"):
            self._advance()
            kind = exp.Neg if first.value == "-" else exp.Paren
            node = self._since(first.span, kind(this=self._parse_unary()))
        else:
            node = self._since(first.span, self._operand())
            # Before another value, % gives the remainder.
            while self._ahead().is_sign("%") and not _starts_value(self._ahead(1)):
                self._advance()
                node = self._since(first.span, _hundredth(node))
        self._nested -= 1
        return node

    def _operand(self) -> Node:
        if self._ahead() is self._beyond:
            last = self._own[-1].span
            raise last.mistake(Text("A value is missing after “{part}”.", part=last.shown))
        token = self._take()
        match token.kind:
            case "name":
                return exp.Column(this=exp.Identifier(this=token.value, quoted=True))
            case "text" | "number":
                return exp.Literal(this=token.value, is_string=token.kind == "text")
            case "date":
                day = self._since(token.span, exp.Literal(this=token.value, is_string=True))
                return exp.Anonymous(this="DATE", expressions=[day])
            case "word":
                return self._from_word(token)
        if not token.is_sign("("):
            raise token.span.mistake(Text("A value is missing before “{part}”.", part=token.span.shown))
        inner = self._value()
        self._close()
        return exp.Paren(this=inner)

    def _from_word(self, word: Token) -> Node:
        following = self._ahead()
        is_called = following.is_sign("(")
        if word.is_word("IF") and self._starts_block():
            return self._branches(word, "ELSEIF")
        if word.is_word("CASE") and self._takes_word("WHEN"):
            return self._branches(word, "WHEN")
        touches_bracket = is_called and following.span.start == word.span.end
        if word.is_word("NOT") and _may_start_condition(following) and not touches_bracket:
            return exp.Not(this=self._parse_equality())
        if is_called:
            return self._call(word)
        return exp.Column(this=exp.Identifier(this=word.value, quoted=False))

    def _call(self, word: Token) -> Node:
        name = word.keyword
        if name == "COUNT" and self._ahead(1).is_sign("*") and self._ahead(2).is_sign(")"):
            self._advance(3)
            arguments = []
        elif name == "COUNT" and self._ahead(1).is_word("DISTINCT") and _starts_value(self._ahead(2)):
            name = "COUNTD"
            self._advance(2)
            arguments = self._rest_of_list()
        else:
            self._advance()
            arguments = self._rest_of_list()
        call = exp.Anonymous(this=name, expressions=arguments)
        call.meta["name"] = word.span
        return call

    def _rest_of_list(self) -> list[Node]:
        """From after its opening bracket."""
        values = [] if self._ahead().is_sign(")") else [self._value()]
        while self._ahead().is_sign(",", ";"):
            self._advance()
            values.append(self._value())
        self._close()
        return values

    def _close(self) -> None:
        if not self._ahead().is_sign(")"):
            raise self._out_of_place()
        self._advance()

    def _starts_block(self) -> bool:
        """Whether the IF that was just taken goes on with THEN, rather than with a list in brackets."""
        if not self._ahead().is_sign("("):
            return _may_start_condition(self._ahead())
        depth = 0
        for token in self._own[self._index :]:
            depth += token.is_sign("(") - token.is_sign(")")
            if depth == 1 and token.is_sign(",", ";"):
                return False
            if depth == 0:
                break
        return any(token.is_word("THEN") for token in self._own[self._index :])

    def _branches(self, opening: Token, again: str) -> Node:
        """IF … THEN … ELSEIF … THEN … ELSE … END, or the same with CASE WHEN and WHEN."""
        branches: list[exp.If] = []
        while not branches or self._takes_word(again):
            condition = self._value()
            if not self._takes_word("THEN"):
                raise self._lacking("THEN", opening)
            branches.append(exp.If(this=condition, true=self._value()))
        otherwise = self._value() if self._takes_word("ELSE") else None
        # ELSE IF, in two words, may share its END.
        if not self._takes_word("END") and not isinstance(otherwise, exp.Case):
            raise self._lacking("END", opening)
        return exp.Case(ifs=branches, default=otherwise)

    def _operator_after(self, subject: Node) -> Token:
        """IN, BETWEEN or IS, which was just taken. A chain of them means nothing, and could be of any depth."""
        word = self._ahead(-1)
        if isinstance(subject, exp.In | exp.Between | exp.Is) or _is_negated_test(subject):
            raise word.span.mistake(ONE_AT_A_TIME)
        return word

    def _among(self, subject: Node) -> Node:
        word = self._operator_after(subject)
        if not self._ahead().is_sign("(") or self._ahead(1).is_sign(")"):
            raise word.span.mistake(Text('IN needs a list in brackets: [Region] IN ("East", "West").'))
        self._advance()
        return self._since(span_of(subject), exp.In(this=subject, expressions=self._rest_of_list()))

    def _between(self, subject: Node) -> Node:
        word = self._operator_after(subject)
        low = self._parse_bitwise()
        if not self._takes_word("AND"):
            raise word.span.mistake(Text("BETWEEN needs two ends: [Age] BETWEEN 18 AND 65."))
        return self._since(span_of(subject), exp.Between(this=subject, low=low, high=self._parse_bitwise()))

    def _is_blank(self, subject: Node) -> Node:
        word = self._operator_after(subject)
        is_negated = self._takes_word("NOT")
        if not self._takes_word("NULL", "BLANK"):
            raise word.span.mistake(Text("Compare with = or <>, and find blanks with ISBLANK."))
        test = self._since(span_of(subject), exp.Is(this=subject, expression=exp.Null()))
        return exp.Not(this=test) if is_negated else test

    def _lacking(self, word: str, opening: Token) -> Mistake:
        token = self._ahead()
        if _starts_value(token) or token.is_sign(",", ";"):
            return self._out_of_place()
        return opening.span.mistake(Text("This {opening} has no {word}.", opening=opening.keyword, word=word))

    def _out_of_place(self) -> Mistake:
        """About the next token, which cannot follow the value before it."""
        token = self._ahead()
        before = self._ahead(-1)
        if token.is_sign(",", ";"):
            outside = Text("“{part}” belongs only between the values of a function.", part=token.span.shown)
            return comma_in_number(before.span.through(self._ahead(1).span)) or token.span.mistake(outside)
        if token.is_word("LIKE") or self._ahead(1).is_word("LIKE"):
            return token.span.mistake(Text("To look for a part of a text, use CONTAINS, STARTSWITH or ENDSWITH."))
        text = Text(
            "Something is missing between “{before}” and “{after}”, such as a sign or a comma.",
            before=before.span.shown,
            after=token.span.shown,
        )
        return before.span.through(token.span).mistake(text)


def _is_negated_test(node: Node) -> bool:
    """Such as NOT IN, which has no span of its own, and which sqlglot may have put in brackets."""
    return isinstance(node, exp.Not | exp.Paren) and "span" not in node.meta


def _starts_value(token: Token) -> bool:
    """Whether it could only be the start of another value."""
    if token.kind == "word":
        return not token.is_word(*_AFTER_A_VALUE, "NOT", "WHEN")
    return token.kind in ("name", "text", "number", "date") or token.is_sign("(")


def _may_start_condition(token: Token) -> bool:
    """What tells the words IF and NOT from columns of those names."""
    return _starts_value(token) or token.is_sign("-", "+") or token.is_word(*_ALSO_AT_A_START)


def _hundredth(node: Node) -> Node:
    """A number is shifted by its digits, so that 1.1% is exactly what a cell with 0.011 holds."""
    if isinstance(node, exp.Literal) and not node.is_string and "e" not in node.this.lower():
        return exp.Literal(this=f"{Decimal(node.this).scaleb(-2):f}", is_string=False)
    hundred = exp.Literal(this="100", is_string=False)
    hundred.meta["span"] = span_of(node)
    return exp.Div(this=node, expression=hundred)
