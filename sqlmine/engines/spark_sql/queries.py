"""Translates queries. Every SELECT names its columns c0, c1, ..., so no user's name can clash."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from sqlglot import exp

from sqlmine.engines.base import SqlType
from sqlmine.engines.spark_sql.expressions import Field, Scope, direction
from sqlmine.engines.spark_sql.syntax import Node, only, unsupported
from sqlmine.engines.spark_sql.values import Value, duckdb_type, quote_name, refuse, unify

Describe = Callable[[str], Sequence[tuple[str, SqlType]]]
Columns = list[tuple[str, str]]
"""Names, and types in DuckDB's words."""
Query = tuple[str, Columns]
Ctes = dict[str, Query]

_ENDING = ("with_", "order", "limit", "offset")


class Translator:
    def __init__(self, tables: dict[str, str], describe: Describe) -> None:
        self._tables = {name.lower(): select for name, select in tables.items()}
        self._describe = describe
        self._serial = count()
        self.read: dict[tuple[str, ...], Query] = {}
        """The tables met so far, by the lower-case parts of their names."""

    def scope(self, fields: Sequence[Field], ctes: Ctes, outer: Scope | None = None) -> Scope:
        return Scope(fields, lambda node, scope: self.query(node, ctes, scope), outer)

    def query(self, node: Node, ctes: Ctes, outer: Scope | None = None) -> Query:
        if clause := node.args.get("with_"):
            only(clause, "expressions")
            for cte in clause.expressions:
                sql, columns = self.query(cte.this, ctes, outer)
                ctes = ctes | {cte.alias.lower(): (sql, _renamed(columns, cte))}
        if isinstance(node, exp.Select):
            return self._select(node, ctes, outer)
        if isinstance(node, exp.Subquery):
            only(node, "this", "alias", "joins", *_ENDING)
            sql, columns = self.query(node.this, ctes, outer)
        elif isinstance(node, exp.SetOperation):
            sql, columns = self._set_operation(node, ctes, outer)
        elif isinstance(node, exp.Values):
            rows = [
                [self.scope([], ctes).value(v) for v in r.expressions] for r in node.expressions
            ]
            aligned, columns = _aligned(rows, [f"col{i}" for i in range(len(rows[0]))])
            listed = ", ".join(f"({row})" for row in aligned)
            sql = f"select * from values {listed} as v({_positions(columns)})"
        else:
            raise unsupported(node)
        keys = _sort_keys(node, [name for name, _ in columns], None)
        ending = _ending(node, keys)
        return (f"select * from ({sql}){ending}" if ending else sql), columns

    def _set_operation(self, node: Node, ctes: Ctes, outer: Scope | None) -> Query:
        only(node, "this", "expression", "distinct", *_ENDING)
        if node.key == "intersect" and node.this.key in ("union", "except"):
            raise refuse("INTERSECT after UNION or EXCEPT", "Add parentheses.")
        sides = [self.query(side, ctes, outer) for side in (node.this, node.expression)]
        rows = [[Value(f"c{i}", type_) for i, (_, type_) in enumerate(c)] for _, c in sides]
        aligned, columns = _aligned(rows, [name for name, _ in sides[0][1]])
        operator = f" {node.key} {'distinct' if node.args.get('distinct') else 'all'} "
        selects = (
            f"select {row} from ({sql})" for row, (sql, _) in zip(aligned, sides, strict=True)
        )
        return f"select * from ({operator.join(selects)}) as s({_positions(columns)})", columns

    def _select(self, node: Node, ctes: Ctes, outer: Scope | None) -> Query:
        clauses = ("from_", "joins", "where", "group", "having", "qualify", "windows", "distinct")
        only(node, "expressions", *clauses, *_ENDING)
        source, fields = self._from(node, ctes, outer)
        scope = self.scope(fields, ctes, outer)
        scope.aliases = {e.alias.lower(): e.this for e in node.expressions if e.key == "alias"}
        scope.windows = {window.name.lower(): window for window in node.args.get("windows") or []}
        items, plain = [], []
        for item in node.expressions:
            before, added = scope.aggregates, _items(item, scope)
            items += added
            plain += [value.sql for _, value in added if scope.aggregates == before]
        names, outputs = [name for name, _ in items], [value.sql for _, value in items]
        if where := node.args.get("where"):
            source += f" where {scope.condition(where.this)}"
        keys = []
        if group := node.args.get("group"):
            only(group, "expressions", "all")
            keys = [
                outputs[_ordinal(key, names)] if key.is_int else scope.value(key).sql
                for key in group.expressions
            ]
            if keys := plain if group.args.get("all") else keys:
                source += f" group by {', '.join(keys)}"

        def position(sql: str) -> int:
            """Later clauses read columns of the inner SELECT, which gains any that it lacks."""
            if sql not in outputs:
                if node.args.get("distinct"):
                    raise refuse("DISTINCT with a sort key that is not selected")
                outputs.append(sql)
            return outputs.index(sql)

        if having := node.args.get("having"):
            source += f" having {replace(scope, grouped=keys).condition(having.this)}"
        kept = ""
        if qualify := node.args.get("qualify"):
            kept = f" where c{len(outputs)}"
            outputs.append(scope.condition(qualify.this))
        order = _sort_keys(node, names, lambda key: position(scope.value(key).sql))
        if distinct := node.args.get("distinct"):
            only(distinct)
        columns = [(name, value.type) for name, value in items]
        listed = ", ".join(f"{sql} as c{i}" for i, sql in enumerate(outputs))
        head = f"select {'distinct ' if distinct else ''}{_positions(columns)}"
        return f"{head} from (select {listed}{source}){kept}{_ending(node, order)}", columns

    def _from(self, node: Node, ctes: Ctes, outer: Scope | None) -> tuple[str, list[Field]]:
        if not (clause := node.args.get("from_")):
            return "", []
        sql, fields = self._source(clause.this, ctes, outer)
        after_comma = False
        for join in node.args.get("joins") or []:
            only(join, "this", "on", "using", "side", "kind")
            if after_comma and join.side in ("RIGHT", "FULL"):
                raise refuse(f"a {join.side} JOIN after a cross join", "Use a subquery.")
            joined, right = self._source(join.this, ctes, outer)
            left, fields, tests = fields, fields + right, []
            if on := join.args.get("on"):
                tests.append(self.scope(fields, ctes, outer).condition(on))
            for key in join.args.get("using") or []:
                a, b = (
                    self.scope(side, ctes).value(exp.column(key.name)) for side in (left, right)
                )
                x, y = unify([a, b])
                tests.append(f"{x.sql} = {y.sql}")
                both = Value(f"coalesce({x.sql}, {y.sql})", x.type)
                fields = _merged(fields, a, b, {"RIGHT": b, "FULL": both}.get(join.side, a))
            if join.kind in ("SEMI", "ANTI"):
                fields = left
            after_comma |= not tests
            sql += f" {join.side} {join.kind} join ".lower() + joined
            sql += f" on {' and '.join(tests)}" if tests else ""
        return f" from {sql}", fields

    def _source(self, node: Node, ctes: Ctes, outer: Scope | None) -> tuple[str, list[Field]]:
        if node.args.get("joins"):
            raise refuse("a nested join", "Use a subquery.")
        if isinstance(node, exp.Table):
            only(node, "this", "db", "catalog", "alias")
            sql, columns = (not node.db and ctes.get(node.name.lower())) or self._table(node)
        else:
            sql, columns = self.query(node, ctes, outer)
        alias = f"__sqlmine_t{next(self._serial)}"
        fields = [
            Field(node.alias_or_name, name, Value(f"{alias}.c{i}", type_))
            for i, (name, type_) in enumerate(_renamed(columns, node))
        ]
        return f"({sql}) as {alias}({_positions(columns)})", fields

    def _table(self, node: Node) -> Query:
        if not isinstance(node.this, exp.Identifier):
            raise unsupported(node)
        parts = tuple(part.name.lower() for part in node.parts)
        if parts not in self.read:
            sql = self._tables.get(parts[0]) if len(parts) == 1 else None
            sql = f"{sql}\n" if sql else f"select * from {'.'.join(map(quote_name, parts))}"
            self.read[parts] = sql, [(name, duckdb_type(t)) for name, t in self._describe(sql)]
        return self.read[parts]


def _items(node: Node, scope: Scope) -> list[tuple[str, Value]]:
    star = node.this if isinstance(node, exp.Column) else node
    if not isinstance(star, exp.Star):
        named = isinstance(node, exp.Alias | exp.Column)
        return [(node.alias_or_name if named else node.sql("duckdb"), scope.value(node.unalias()))]
    only(star, "except_", "replace")
    table = node.text("table").lower()
    dropped = {(c.table.lower(), c.name.lower()) for c in star.args.get("except_") or []}
    changed = {new.alias.lower(): scope.value(new.this) for new in star.args.get("replace") or []}
    return [
        (column.name, changed.get(column.name.lower(), column.value))
        for column in scope.fields
        if (column.table.lower() == table if table else column.bare)
        and not dropped & {(owner, column.name.lower()) for owner in ("", column.table.lower())}
    ]


def _merged(fields: list[Field], left: Value, right: Value, merged: Value) -> list[Field]:
    """USING shows one column in place of the two that it compares."""
    result = []
    for column in fields:
        if column.bare and column.value == left:
            result.append(Field("", column.name, merged))
        result.append(replace(column, bare=False) if column.value in (left, right) else column)
    return result


def _aligned(rows: list[list[Value]], names: list[str]) -> tuple[list[str], Columns]:
    if len({len(row) for row in rows}) > 1:
        raise refuse("rows with different numbers of columns", "Give each the same columns.")
    columns = [unify(column) for column in zip(*rows, strict=True)]
    aligned = [", ".join(value.sql for value in row) for row in zip(*columns, strict=True)]
    return aligned, [(name, column[0].type) for name, column in zip(names, columns, strict=True)]


def _sort_keys(node: Node, names: list[str], position: Callable[[Node], int] | None) -> list[str]:
    folded, keys = [name.lower() for name in names], []
    for key in node.args["order"].expressions if node.args.get("order") else []:
        by = key.this.unnest() if isinstance(key.this, exp.Paren) else key.this
        bare = isinstance(by, exp.Column) and not by.table
        if by.sql().lower() == "all":
            found = list(range(len(names)))
        elif by.is_int:
            found = [_ordinal(by, names)]
        elif bare and folded.count(by.name.lower()) == 1:
            found = [folded.index(by.name.lower())]
        elif position:
            found = [position(by)]
        else:
            raise refuse(f"ORDER BY {by.sql('duckdb')} here", "Sort by a result column.")
        keys += [f"c{i}{direction(key)}" for i in found]
    return keys


def _ordinal(node: Node, names: list[str]) -> int:
    if not 1 <= node.to_py() <= len(names):
        raise refuse(f"column number {node.sql()}", f"Choose from 1 to {len(names)}.")
    return node.to_py() - 1


def _ending(node: Node, keys: list[str]) -> str:
    sql = f" order by {', '.join(keys)}" if keys else ""
    for word in ("limit", "offset"):
        if clause := node.args.get(word):
            only(clause, "expression")
            if not clause.expression.is_int:
                raise unsupported(clause)
            sql += f" {word} {clause.expression.to_py()}"
    return sql


def _positions(columns: Columns) -> str:
    return ", ".join(f"c{i}" for i in range(len(columns)))


def _renamed(columns: Columns, node: Node) -> Columns:
    names = node.alias_column_names
    return [(names[i] if i < len(names) else name, t) for i, (name, t) in enumerate(columns)]
