"""Translates expressions node by node. A node that is not named here is refused."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from sqlglot import exp

from sqlmine.engines import duckdb_syntax
from sqlmine.engines.spark_sql.functions import (
    AGGREGATES,
    FUNCTIONS,
    SYNONYMS,
    WINDOWS,
    call_function,
    spark_call,
    unit,
)
from sqlmine.engines.spark_sql.patterns import like_pattern
from sqlmine.engines.spark_sql.syntax import Node, only, unsupported
from sqlmine.engines.spark_sql.values import (
    NULL,
    Value,
    constant,
    convert,
    quote_text,
    refuse,
    type_of,
    typed,
    unify,
)
from sqlmine.errors import InputError, unknown

_COMPARISONS = {
    **{"eq": "=", "neq": "<>", "lt": "<", "lte": "<=", "gt": ">", "gte": ">="},
    **{"nullsafeeq": "is not distinct from", "nullsafeneq": "is distinct from"},
}
_OPERATORS = {
    **{"add": "+", "sub": "-", "mul": "*", "div": "/", "intdiv": "//", "mod": "%", "pow": "pow"},
    **{"dpipe": "||", "like": "~~", "ilike": "~~*"},
}


@dataclass(frozen=True)
class Field:
    """A column that an expression can name."""

    table: str
    name: str
    value: Value
    bare: bool = True
    """False if a USING join has merged it with another, so that it needs its table's name."""


@dataclass
class Scope:
    """The names that an expression sees."""

    fields: Sequence[Field]
    subquery: Callable[[Node, "Scope"], tuple[str, list[tuple[str, str]]]]
    outer: "Scope | None" = None
    aliases: dict[str, Node] = field(default_factory=dict)
    windows: dict[str, Node] = field(default_factory=dict)
    grouped: Sequence[str] | None = None
    """The group keys, once rows are grouped. An alias then wins over any other column."""
    aggregates: int = 0
    """How many aggregate and window calls have been translated."""

    def value(self, node: Node) -> Value:
        if node.key in _COMPARISONS:
            return self._compare(_COMPARISONS[node.key], node.this, node.expression)
        if node.key in _OPERATORS:
            return self._operator(node)
        if handler := getattr(self, f"_on_{node.key}", None):
            return handler(node)
        raise unsupported(node)

    def condition(self, node: Node) -> str:
        return convert(self.value(node), "BOOLEAN").sql

    def find(self, name: str, table: str = "") -> Value | None:
        found = [
            column.value
            for column in self.fields
            if column.name.lower() == name.lower()
            and (column.table.lower() == table.lower() if table else column.bare)
        ]
        if len(found) > 1:
            raise InputError(f"The column {name!r} is ambiguous. Put its table before it.")
        return found[0] if found else None

    def _on_column(self, node: Node) -> Value:
        only(node, "this", "table")
        found, name = self.find(node.name, node.table), node.name.lower()
        visible = found and (self.grouped is None or found.sql in self.grouped)
        if not visible and not node.table and (aliased := self.aliases.pop(name, None)):
            value = self.value(aliased)
            self.aliases[name] = aliased
            return value
        if found:
            return found
        if self.outer:
            return self.outer.value(node)
        raise unknown("column", node.name, [column.name for column in self.fields])

    def _on_literal(self, node: Node) -> Value:
        if not node.is_string:
            return constant(node.name)
        return Value(
            quote_text(node.name), "VARCHAR", duckdb_syntax.quote_text(node.name), node.name
        )

    def _on_null(self, node: Node) -> Value:
        return Value("null", NULL, "null")

    def _on_boolean(self, node: Node) -> Value:
        return Value(str(node.this).lower(), "BOOLEAN")

    def _on_currentdate(self, node: Node) -> Value:
        only(node)
        return Value("current_date()", "DATE")

    def _on_paren(self, node: Node) -> Value:
        return self.value(node.this)

    def _on_neg(self, node: Node) -> Value:
        if isinstance(node.this, exp.Literal) and node.this.is_number:
            return constant(f"-{node.this.sql()}")
        return call_function("-", [self.value(node.this)])

    def _on_not(self, node: Node) -> Value:
        return _truth(f"not {self.condition(node.this)}")

    def _on_and(self, node: Node) -> Value:
        return _truth(f" {node.key} ".join(map(self.condition, node.flatten())))

    _on_or = _on_and

    def _on_is(self, node: Node) -> Value:
        if isinstance(node.expression, exp.Null):
            return _truth(f"{self.value(node.this).sql} is null", node)
        return _truth(f"{self.condition(node.this)} <=> {self.condition(node.expression)}", node)

    def _on_between(self, node: Node) -> Value:
        only(node, "this", "low", "high")
        x, low, high = unify([self.value(node.args[key]) for key in ("this", "low", "high")])
        return _truth(f"{x.sql} >= {low.sql} and {x.sql} <= {high.sql}")

    def _on_in(self, node: Node) -> Value:
        only(node, "this", "expressions", "query")
        if query := node.args.get("query"):
            rows = self._one_column(query)
            x, y = unify([self.value(node.this), Value("c0", rows.type)])
            found = f"{x.sql} in (select {y.sql} from {rows.sql})"
            if _filters(node):
                return _truth(found)
            # Anywhere else, Spark would give false in place of NULL.
            some, nulls = (
                f"(select count_if({t}) from {rows.sql}) > 0" for t in ("true", "c0 is null")
            )
            otherwise = f"if({x.sql} is null and {some} or {nulls}, null, false)"
            return _truth(f"if({found}, true, {otherwise})")
        x, *choices = unify([self.value(part) for part in (node.this, *node.expressions)])
        return _truth(f"{x.sql} in ({', '.join(choice.sql for choice in choices)})")

    def _on_exists(self, node: Node) -> Value:
        return _truth(f"exists ({self.subquery(node.this, self)[0]})")

    def _on_subquery(self, node: Node) -> Value:
        return self._one_column(node)

    def _on_case(self, node: Node) -> Value:
        branches = node.args["ifs"]
        tests = [
            self._compare("=", node.this, b.this).sql if node.this else self.condition(b.this)
            for b in branches
        ]
        results = [*(b.args["true"] for b in branches), node.args.get("default") or exp.Null()]
        *values, last = unify([self.value(result) for result in results])
        whens = " ".join(f"when {t} then {v.sql}" for t, v in zip(tests, values, strict=True))
        return Value(f"(case {whens} else {last.sql} end)", last.type)

    def _on_if(self, node: Node) -> Value:
        return self._on_case(exp.Case(ifs=[node.copy()], default=node.args.get("false")))

    def _on_cast(self, node: Node) -> Value:
        only(node, "this", "to", "safe")
        type_ = type_of(f"(select null::{node.to.sql('duckdb')})")
        return convert(self.value(node.this), type_, "cast" if node.key == "cast" else "try_cast")

    _on_trycast = _on_cast

    def _on_extract(self, node: Node) -> Value:
        part = self.value(exp.Literal.string(node.name))
        return call_function("date_part", [part, self.value(node.expression)])

    def _on_dayofweek(self, node: Node) -> Value:
        """How sqlglot reads `extract(dow from ...)`."""
        return call_function("dayofweek", [self.value(node.this)])

    def _on_escape(self, node: Node) -> Value:
        like, escape = node.this, node.expression
        if like.key != "like" or not escape.is_string or not like.expression.is_string:
            raise unsupported(node)
        pattern = self.value(exp.Literal.string(like_pattern(like.expression.name, escape.name)))
        return _truth(f"{convert(self.value(like.this), 'VARCHAR').sql} like {pattern.sql}", like)

    def _on_substring(self, node: Node) -> Value:
        return self._positional("substring", node, "this", "start", "length")

    def _on_strposition(self, node: Node) -> Value:
        return self._positional("strpos", node, "this", "substr")

    def _on_regexpfullmatch(self, node: Node) -> Value:
        return self._positional("regexp_full_match", node, "this", "expression")

    def _on_regexplike(self, node: Node) -> Value:
        return self._positional("regexp_matches", node, "this", "expression")

    _on_similarto = _on_regexpfullmatch

    def _on_array(self, node: Node) -> Value:
        return call_function("list_value", [self.value(item) for item in node.expressions])

    def _on_bracket(self, node: Node) -> Value:
        return call_function(
            "list_extract", [self.value(node.this), self.value(node.expressions[0])]
        )

    def _on_anonymous(self, node: Node, keep: str = "", over: str = "") -> Value:
        name = SYNONYMS.get(node.name.lower(), node.name.lower())
        if name in FUNCTIONS and not (keep or over):
            return call_function(name, [self.value(argument) for argument in node.expressions])
        if name not in AGGREGATES and not (name in WINDOWS and over and not keep):
            raise refuse(f"the function {node.name.lower()}")
        self.aggregates += 1
        given, distinct = node.expressions, ""
        if given and isinstance(given[0], exp.Distinct):
            given, distinct = given[0].expressions + given[1:], "distinct "
        if name == "count" and (not given or given[0] == exp.Star()):
            given = [exp.Literal.number(1)]
        rows = self if over else replace(self, grouped=None)
        values = [rows.value(argument) for argument in given]
        call = f"{name}({', '.join(value.stand_in for value in values)})"
        if name in WINDOWS:
            sql = spark_call(name, WINDOWS[name], values) + over
            return typed(sql, type_of(f"{call} over ()"))
        if keep:
            values[0] = replace(values[0], sql=f"if({keep}, {values[0].sql}, null)")
        sql = spark_call(name, AGGREGATES[name], values, distinct=distinct, over=over)
        return typed(sql, type_of(call))

    def _on_filter(self, node: Node, over: str = "") -> Value:
        if not isinstance(node.this, exp.Anonymous):
            raise unsupported(node)
        rows = self if over else replace(self, grouped=None)
        return self._on_anonymous(node.this, rows.condition(node.expression.this), over)

    def _on_window(self, node: Node) -> Value:
        only(node, "this", "partition_by", "order", "spec", "alias", "over")
        clauses = self._window_clauses(node)
        parts = []
        if keys := clauses.get("partition_by"):
            parts.append("partition by " + ", ".join(self.value(key).sql for key in keys))
        if order := clauses.get("order"):
            keys = [self.value(key.this).sql + direction(key) for key in order.expressions]
            parts.append("order by " + ", ".join(keys))
        if spec := clauses.get("spec"):
            only(spec, "kind", "start", "start_side", "end", "end_side")
            frame = spec.sql("spark").lower()
            bound = r"((unbounded|\d+) (preceding|following)|current row)"
            if not re.fullmatch(f"(rows|range) between {bound} and {bound}", frame):
                raise unsupported(spec)
            parts.append(frame)
        over = f" over ({' '.join(parts)})"
        if isinstance(node.this, exp.Filter):
            return self._on_filter(node.this, over)
        if not isinstance(node.this, exp.Anonymous):
            raise unsupported(node.this)
        return self._on_anonymous(node.this, over=over)

    def _window_clauses(self, node: Node) -> dict[str, Node]:
        own = {key: value for key, value in node.args.items() if value}
        base = self.windows.get(node.alias.lower())
        return (self._window_clauses(base) if base and base is not node else {}) | own

    def _positional(self, name: str, node: Node, *keys: str) -> Value:
        only(node, *keys)
        return call_function(
            name, [self.value(node.args[key]) for key in keys if node.args.get(key)]
        )

    def _one_column(self, node: Node) -> Value:
        sql, columns = self.subquery(node, self)
        if len(columns) != 1:
            raise refuse("a subquery of several columns as a value")
        return Value(f"({sql})", columns[0][1])

    def _compare(self, operator: str, *sides: Node) -> Value:
        for side in sides:
            # Parsers differ in how they group these.
            if isinstance(side, exp.Predicate | exp.Not):
                raise refuse(f"{side.sql('duckdb')!r} in a comparison", "Put it in parentheses.")
        left, right = unify([self.value(side) for side in sides])
        return _truth(f"{left.sql} {operator} {right.sql}")

    def _operator(self, node: Node) -> Value:
        name, left = _OPERATORS[node.key], self.value(node.this)
        if name in "+-" and isinstance(node.expression, exp.Interval) and left.kind in "DT":
            return self._shift(left, name, node.expression)
        result = call_function(name, [left, self.value(node.expression)])
        return _truth(result.sql, node) if name.startswith("~") else result

    def _shift(self, moment: Value, sign: str, interval: Node) -> Value:
        amount = interval.this
        steps = (
            constant(amount.name)
            if re.fullmatch(r"-?\d+", amount.name) and amount.is_string
            else self.value(amount)
        )
        if steps.kind != "i":
            raise unsupported(interval)
        start = convert(moment, "TIMESTAMP") if moment.kind == "D" else moment
        sql = f"timestampadd({unit(interval.text('unit'))}, {sign}{steps.sql}, {start.sql})"
        return Value(sql, start.type)


def direction(key: Node) -> str:
    only(key, "this", "desc", "nulls_first")
    order = " desc" if key.args.get("desc") else " asc"
    return order + (" nulls first" if key.args.get("nulls_first") else " nulls last")


def _filters(node: Node) -> bool:
    """Whether a WHERE clause needs this condition, or its plain negation, to hold."""
    above = node.parent.parent if isinstance(node.parent, exp.Not) else node.parent
    while isinstance(above, exp.And | exp.Paren):
        above = above.parent
    return isinstance(above, exp.Where) and isinstance(above.parent, exp.Select)


def _truth(sql: str, node: Node = None) -> Value:
    return Value(f"(not ({sql}))" if node and node.args.get("negate") else f"({sql})", "BOOLEAN")
