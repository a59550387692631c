"""Whether the statements add up and agree with each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import combinations, compress, product

from rdflib import Graph

from core.base.facts import Fact, Source
from core.base.notices import Level, Notice, notice
from core.base.paths import RESOURCES
from core.base.text import join, verbatim
from core.books.accounts import accounts, find_account, is_anchor, is_contra
from core.books.client import Client
from core.books.statements import Statement
from core.importers.statements.outline import breakdowns
from core.importers.statements.signs import ROUNDING_UNITS
from core.knowledge.books_graph import add_measures, period_node, periods_of
from core.knowledge.shapes import Shapes, read_shapes

UNBALANCED = "checks.unbalanced"
_MOST_LINES_BETWEEN = 8
_MOST_FREE_LINES = 25


@dataclass(frozen=True)
class _Equation:
    total: str
    added: tuple[str, ...]
    taken: tuple[str, ...] = ()
    beside: str = ""  # a line that some statements print outside the terms above
    is_open: bool = False  # a statement may print further lines among its terms


_EQUATIONS = {
    "balance": _Equation("total_assets", ("total_liabilities", "total_equity")),
    "closing_total": _Equation("total_assets", ("liabilities_and_equity",)),
    "assets": _Equation(
        "total_assets", ("current_assets", "non_current_assets"), beside="held_for_sale_assets", is_open=True
    ),
    "liabilities": _Equation(
        "total_liabilities",
        ("current_liabilities", "non_current_liabilities"),
        beside="held_for_sale_liabilities",
        is_open=True,
    ),
    "gross_profit": _Equation("gross_profit", ("revenue",), ("cost_of_sales",)),
    "operating_income": _Equation("operating_income", ("gross_profit",), ("sga",), is_open=True),
    "pretax_income": _Equation(
        "pretax_income",
        ("operating_income", "non_operating_income"),
        ("non_operating_expenses",),
        is_open=True,
    ),
    "net_income": _Equation(
        "net_income", ("pretax_income",), ("income_tax",), beside="discontinued_operations", is_open=True
    ),
    "cash": _Equation("cash", ("closing_cash",)),
    "cash_flow_profit": _Equation("net_income", ("cash_flow_net_income",)),
    "equity_profit": _Equation("net_income", ("equity_net_income",)),
}


@dataclass(frozen=True)
class _Gap:
    total: Fact
    added: list[Fact]
    taken: list[Fact]

    @property
    def expected(self) -> Decimal:
        return sum((f.value for f in self.added), Decimal(0)) - sum(f.value for f in self.taken)

    @property
    def size(self) -> Decimal:
        return abs(self.total.value - self.expected)


@cache
def integrity_shapes() -> Shapes:
    return read_shapes([RESOURCES / "shapes" / "integrity.ttl"])


def check_integrity(client: Client, books: Graph, *, go_on_unbalanced: bool = False) -> list[Notice]:
    graph = periods_of(books)
    gaps = [_gaps(statement) for statement in client.statements]
    for index, statement in enumerate(client.statements):
        values = {f"{name}_gap": gap.size / statement.scale for name, gap in gaps[index].items()}
        if balance := gaps[index].get("balance"):
            values["balance_gap_percent"] = balance.size * 100 / (abs(balance.total.value) or 1)
        add_measures(graph, index, values)

    fired = {(rule.name, focus) for rule, focus in integrity_shapes().validate(graph)}
    notices = []
    for index, statement in enumerate(client.statements):
        for name, gap in gaps[index].items():
            if name == "balance" and ("unbalanced", period_node(index)) in fired:
                key = "checks.unbalanced_accepted" if go_on_unbalanced else UNBALANCED
                notices.append(_notice("warning" if go_on_unbalanced else "critical", key, statement, gap))
            elif (name, period_node(index)) in fired:
                notices.append(_notice("warning", "checks.does_not_add_up", statement, gap))
    return notices


def _gaps(statement: Statement) -> dict[str, _Gap]:
    values, gaps = statement.values, {}
    for name, equation in _EQUATIONS.items():
        if {equation.total, *equation.added, *equation.taken} <= values.keys():
            total, taken = values[equation.total], [values[key] for key in equation.taken]
            added = [values[key] for key in equation.added]
            readings = [added, [*added, values[equation.beside]]] if equation.beside in values else [added]
            gaps[name] = min((_Gap(total, terms, taken) for terms in readings), key=lambda gap: gap.size)
            if equation.is_open and gaps[name].size > ROUNDING_UNITS * statement.scale:
                gaps[name] = _with_other_lines(gaps[name], statement)
    if "cash" in gaps and any("예치금" in source.label for source in values["cash"].sources()):
        del gaps["cash"]  # a bank's 현금및예치금 holds deposits that are no cash equivalents
    if closing_total := gaps.pop("closing_total", None):
        gaps.setdefault("balance", closing_total)
    return gaps


def _with_other_lines(gap: _Gap, statement: Statement) -> _Gap:
    """Close the gap with lines such as 물류비 or 지분법손익, which belong to none of the equation's terms."""
    is_balance = accounts()[gap.total.key].statement == "balance"
    lines = statement.balance_lines if is_balance else statement.income_lines
    terms = {fact.source for fact in (gap.total, *gap.added, *gap.taken)}
    places = [index for index, line in enumerate(lines) if line.source in terms] or [0]
    # A profit happens to equal the costs after it and the next profit, but does not consist of them.
    may_head = [not ((match := find_account(line.key)) and match.account.losses) for line in lines]
    outermost = _free_lines(lines, may_head, terms, statement.scale)
    between = [lines[index] for index in outermost if places[0] < index < places[-1]]
    free = _free_lines(
        lines,
        [may and line.source in terms for may, line in zip(may_head, lines, strict=True)],
        terms,
        statement.scale,
    )
    # Tagged lines come in any order. More than two picked freely would close any gap by chance.
    anywhere = [lines[index] for index in free[:_MOST_FREE_LINES]]
    for others in [between[:_MOST_LINES_BETWEEN], *combinations(anywhere, 1), *combinations(anywhere, 2)]:
        for adds in product((True, False), repeat=len(others)):
            added = [*gap.added, *compress(others, adds)]
            taken = [*gap.taken, *(line for line, is_added in zip(others, adds, strict=True) if not is_added)]
            if (closed := _Gap(gap.total, added, taken)).size <= statement.scale * len(others):
                return closed
    return gap


def _free_lines(
    lines: Sequence[Fact], may_head: list[bool], terms: set[Source | None], scale: int
) -> list[int]:
    """The places of the lines that are no total, and that no line above them sums up."""
    values = [-abs(line.value) if is_contra(line.key) else line.value for line in lines]
    lengths = breakdowns(values, may_head, ROUNDING_UNITS * scale if scale > 1 else 0)
    covered = {index + step for index, length in enumerate(lengths) for step in range(1, length + 1)}
    return [
        index
        for index, line in enumerate(lines)
        if line.value and index not in covered and line.source not in terms and not is_anchor(line.key)
    ]


def _notice(level: Level, key: str, statement: Statement, gap: _Gap) -> Notice:
    terms = [gap.total, *gap.added, *gap.taken]
    return notice(
        level,
        key,
        period=statement.label,
        total=gap.total.label,
        stated=gap.total.exact,
        formula=join([join((f.label for f in gap.added), " + "), *(f.label for f in gap.taken)], " − "),
        expected=f"{int(gap.expected):,}",
        gap=f"{int(gap.size):,}",
        places=join(verbatim(str(next(fact.sources()))) for fact in terms),
    )
