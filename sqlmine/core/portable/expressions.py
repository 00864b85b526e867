"""Rewrites one expression node by node. A node that is not named here is refused."""

import math
import re
from collections.abc import Callable, Sequence

from sqlglot import exp

from sqlmine.core.portable import spelling
from sqlmine.engines.spark_sql.functions import FUNCTIONS, SYNONYMS, call_function
from sqlmine.engines.spark_sql.syntax import Node
from sqlmine.engines.spark_sql.values import NULL, Value, convert, kind_of
from sqlmine.errors import InputError

_COMPARISONS = {
    **{"eq": "=", "neq": "<>", "lt": "<", "lte": "<=", "gt": ">", "gte": ">="},
    **{"nullsafeeq": "is not distinct from", "nullsafeneq": "is distinct from"},
}
_ARITHMETIC = {"add": "+", "sub": "-", "mul": "*"}
_CALLS = {"intdiv": "//", "mod": "%", "pow": "pow", "dpipe": "||", "like": "~~"}
_LOOSE = {*_COMPARISONS, *_ARITHMETIC, "div", "and", "or", "not", "is", "in", "between", "neg"}
"""These need brackets to be an operand, as databases differ in precedence."""
_PLAIN_CASTS = re.compile(r"[idft]f|[idt]d|[idtb]i|[iDbt]t|[DTt][DT]|[bt]b")


class Rewriter:
    def __init__(self, dialect: str, type_of: Callable[[str], str]) -> None:
        """`type_of` gives the type that DuckDB finds for an expression."""
        self.dialect, self._type_of = dialect, type_of

    def sql(self, node: Node) -> str:
        node = _bare(node)
        if node.key in _COMPARISONS:
            return self._compare(_COMPARISONS[node.key], node.this, node.expression)
        if node.key in _ARITHMETIC:
            return self._arithmetic(node)
        if node.key in _CALLS:
            call = self._call(_CALLS[node.key], [node.this, node.expression], node)
            return f"(not {call})" if node.args.get("negate") else call
        if handler := getattr(self, f"_on_{node.key}", None):
            return handler(node)
        raise self._refusal(node)

    def _operand(self, node: Node) -> str:
        return f"({self.sql(node)})" if _bare(node).key in _LOOSE else self.sql(node)

    def _type(self, node: Node) -> str:
        if isinstance(node, exp.Literal) and node.is_string:
            return "VARCHAR"
        return "DOUBLE" if _double(node) is not None else self._type_of(node.sql("duckdb"))

    def _kind(self, node: Node) -> str:
        return "t" if self._type(node).startswith("ENUM") else kind_of(self._type(node))

    def _refusal(self, node: Node) -> InputError:
        return spelling.refuse(node.sql("duckdb"), self.dialect)

    def _on_column(self, node: Node) -> str:
        if node.table:
            raise self._refusal(node)
        return spelling.name(node.name, self.dialect)

    def _on_literal(self, node: Node) -> str:
        if node.is_string:
            return spelling.text(node.name, self.dialect)
        if self._kind(node) == "f":
            return spelling.double(float(node.name), self.dialect)
        if self.dialect == "bigquery" and "." in node.name:
            return f"bignumeric '{node.name}'"
        return node.name

    def _on_null(self, node: Node) -> str:
        return "null"

    def _on_boolean(self, node: Node) -> str:
        return str(node.this).lower()

    def _on_currentdate(self, node: Node) -> str:
        return "current_date"

    def _on_neg(self, node: Node) -> str:
        return f"-{self._operand(node.this)}"

    def _on_not(self, node: Node) -> str:
        return f"not {self._truth(node.this)}"

    def _on_and(self, node: Node) -> str:
        return f" {node.key} ".join(map(self._truth, node.flatten()))

    _on_or = _on_and

    def _truth(self, node: Node) -> str:
        return self.sql(node) if node.key in ("lt", "lte", "eq") else self._operand(node)

    def _on_is(self, node: Node) -> str:
        negation = "not " * bool(node.args.get("negate"))
        if isinstance(node.expression, exp.Null):
            return f"{self._operand(node.this)} is {negation}null"
        return f"{negation}coalesce({self._compare('=', node.this, node.expression)}, false)"

    def _on_between(self, node: Node) -> str:
        low = self._compare(">=", node.this, node.args["low"])
        return f"{low} and {self._compare('<=', node.this, node.args['high'])}"

    def _on_in(self, node: Node) -> str:
        if not node.expressions:
            raise self._refusal(node)
        return f"{self._operand(node.this)} in ({', '.join(map(self.sql, node.expressions))})"

    def _compare(self, sign: str, left: Node, right: Node) -> str:
        a, b, ordering = self._operand(left), self._operand(right), sign in ("<", "<=", ">", ">=")
        if ordering and self._type(left).startswith("ENUM"):
            raise spelling.refuse("the order of bin labels", self.dialect)
        if self.dialect == "postgres" and ordering and self._kind(left) == self._kind(right) == "t":
            return f'{a} collate "C" {sign} {b}'
        if self.dialect == "bigquery" and "distinct" not in sign:
            # Everywhere else, NaN equals itself and is greater than every number.
            nans = [self._may_be_nan(side) for side in (left, right)]
            if nans == [True, False] and sign in (">", ">="):
                return f"not ({a} {'<=' if sign == '>' else '<'} {b})"
            if nans[1]:
                return (
                    f"case when {a} is null or {b} is null then null when is_nan({a}) or "
                    f"is_nan({b}) then is_nan({a}) {sign} is_nan({b}) else {a} {sign} {b} end"
                )
        return f"{a} {sign} {b}"

    def _may_be_nan(self, node: Node) -> bool:
        constant = _double(node)
        return self._kind(node) == "f" if constant is None else math.isnan(constant)

    def _arithmetic(self, node: Node) -> str:
        """A long sum is a deep tree, so its left edge is walked without recursion."""
        sign, first = _ARITHMETIC[node.key], node
        terms: list[Node] = []
        while first.key == node.key:
            terms.insert(0, first.expression)
            first = first.this
        if all(self._kind(term) in "idf" for term in (first, *terms) if term.key != "null"):
            return f" {sign} ".join(map(self._operand, (first, *terms)))
        return self._call(sign, [node.this, node.expression], node)

    def _on_div(self, node: Node) -> str:
        a, b = (
            side if self._kind(side) == "f" else exp.Cast(this=side.copy(), to=_DOUBLE.copy())
            for side in (node.this, node.expression)
        )
        return (
            f"{self._operand(a)} / {self.sql(b)}" if _double(b) else self._call("/", [a, b], node)
        )

    def _on_case(self, node: Node) -> str:
        whens = [
            f"when {self.sql(branch.this)} then {self.sql(branch.args['true'])}"
            for branch in node.args["ifs"]
        ]
        subject = [self._operand(node.this)] if node.this else []
        otherwise = [f"else {self.sql(node.args['default'])}"] if node.args.get("default") else []
        return " ".join(["case", *subject, *whens, *otherwise, "end"])

    def _on_if(self, node: Node) -> str:
        return self._on_case(exp.Case(ifs=[node.copy()], default=node.args.get("false")))

    def _on_cast(self, node: Node) -> str:
        if (constant := _double(node)) is not None:
            return spelling.double(constant, self.dialect)
        value = _bare(node.this)
        if node.to.is_type("enum"):
            if node.key == "trycast":
                raise self._refusal(node)
            return self._operand(value)
        target = self._type(exp.Cast(this=exp.Null(), to=node.to.copy()))
        kinds = self._kind(value) + kind_of(target)
        spelt = spelling.TYPES.get(target, {}).get(self.dialect)
        if kinds[1] == "d" and self.dialect != "bigquery":
            spelt = target.lower()
        is_whole = value.key == "anonymous" and value.name.lower() in ("floor", "ceil")
        rounds_alike = kinds == "fi" and (is_whole or self.dialect == "postgres")
        plain = value.key == "null" or rounds_alike or _PLAIN_CASTS.fullmatch(kinds)
        if self.dialect == "spark" and (kinds == "di" or node.key == "trycast" or not plain):
            how = "cast" if node.key == "cast" else "try_cast"
            return convert(self._value(value), target, how).sql
        if not (plain and spelt and node.key == "cast"):
            raise self._refusal(node)
        if kinds == "bi":  # the only whole type that Postgres casts a boolean to
            spelt = "integer"
        return f"cast({self.sql(value)} as {spelt})"

    _on_trycast = _on_cast

    def _on_extract(self, node: Node) -> str:
        return self._call(node.name.lower(), [node.expression], node)

    def _on_substring(self, node: Node) -> str:
        given = [node.args[key] for key in ("this", "start", "length") if node.args.get(key)]
        if all(part.is_int and part.to_py() > 0 for part in given[1:]):
            return f"substr({', '.join(map(self.sql, given))})"
        return self._call("substring", given, node)

    def _on_bracket(self, node: Node) -> str:
        """An element of a constant list, or a constant map's value."""
        container, [key] = _bare(node.this), node.expressions
        if isinstance(container, exp.Array) and self._kind(key) == "i":
            values = container.expressions
            return self._lookup(key, _positions(values), values)
        if container.name.lower() == "map" and len(container.expressions) == 2:
            keys, values = container.expressions
            if isinstance(keys, exp.Array) and isinstance(values, exp.Array):
                return self._lookup(key, keys.expressions, values.expressions)
        return self._call("list_extract", [container, key], node)

    def _lookup(self, key: Node, keys: Sequence[Node], values: Sequence[Node]) -> str:
        whens = [
            f"when {self.sql(k)} then {self.sql(v)}" for k, v in zip(keys, values, strict=True)
        ]
        return f"case {self._operand(key)} {' '.join(whens)} end" if whens else "null"

    def _on_anonymous(self, node: Node) -> str:
        name, given = SYNONYMS.get(node.name.lower(), node.name.lower()), node.expressions
        listed = given[0].expressions if given and isinstance(given[0], exp.Array) else None
        if name == "list_position" and listed is not None:
            return self._lookup(given[1], listed, _positions(listed))
        if name == "list_contains" and listed and all(v.key == "literal" for v in listed):
            return f"({self._operand(given[1])} in ({', '.join(map(self.sql, listed))}))"
        if name == "date_part" and given[0].is_string and self.dialect != "spark":
            return self._call(given[0].name.lower(), given[1:], node)
        if name == "date_trunc" and given[0].is_string and self.dialect != "spark":
            return self._call(f"{name} {given[0].name.lower()}", given[1:], node)
        if name == "strftime" and given[1].is_string and self.dialect != "spark":
            return self._call(f"{name} {given[1].name}", given[:1], node)
        if name == "concat" and self.dialect != "spark":
            as_text = (exp.Cast(this=part.copy(), to=_TEXT.copy()) for part in given)
            return "(" + " || ".join(f"coalesce({self.sql(part)}, '')" for part in as_text) + ")"
        if name == "round" and len(given) == 2 and self._kind(given[0]) == "f":
            return self._round(node, *given)
        return self._call(name, given, node)

    def _round(self, node: Node, number: Node, digits: Node) -> str:
        """As DuckDB does it: scale, round to a whole number, and scale back."""
        if self.dialect == "spark" or not (digits.is_int and 0 <= digits.to_py() <= 15):
            return self._call("round", [number, digits], node)
        scale = exp.Literal.number(10 ** digits.to_py())
        scaled = exp.Mul(this=exp.Paren(this=number.copy()), expression=scale)
        rounded, x = self._call("round", [scaled], node), self._operand(number)
        return f"case when abs({x}) < 1e290 then {rounded} / {scale.name} else {x} end"

    def _call(self, name: str, given: Sequence[Node], node: Node) -> str:
        kinds = "".join(map(self._kind, given))
        for pattern, spellings in spelling.FUNCTIONS.get(name, {}).items():
            if re.fullmatch(pattern, kinds) and (template := spellings.get(self.dialect)):
                arguments = [self._operand(argument) for argument in given]
                return template.format(
                    *arguments,
                    all=", ".join(arguments),
                    nan=spelling.double(math.nan, self.dialect),
                    inf=spelling.double(math.inf, self.dialect),
                    text=spelling.TYPES["VARCHAR"][self.dialect],
                    double=spelling.TYPES["DOUBLE"][self.dialect],
                )
        if self.dialect == "spark" and name in FUNCTIONS:
            return call_function(name, [self._value(argument) for argument in given]).sql
        raise self._refusal(node)

    def _value(self, node: Node) -> Value:
        """An argument, as the Spark engine's translator takes it."""
        node = _bare(node)
        if node.key == "null":
            return Value("null", NULL, "null")
        type_ = "VARCHAR" if self._kind(node) == "t" else self._type(node)
        literal = node.sql("duckdb") if node.is_string or node.is_number else None
        return Value(self._operand(node), type_, literal, node.name if node.is_string else None)


_DOUBLE, _TEXT = exp.DataType.build("double"), exp.DataType.build("text")


def _bare(node: Node) -> Node:
    while isinstance(node, exp.Paren):
        node = node.this
    return node


def _positions(elements: Sequence[Node]) -> list[Node]:
    return [exp.Literal.number(i + 1) for i in range(len(elements))]


def _double(node: Node) -> float | None:
    """The value of a constant that is cast to DOUBLE."""
    node = _bare(node)
    if node.key == "cast" and node.to.is_type("double") and isinstance(node.this, exp.Literal):
        try:
            return float(node.this.name)
        except ValueError:
            return None
    return None
