"""Whether the statements add up and agree with each other."""

from dataclasses import dataclass
from decimal import Decimal

from rdflib import Graph

from core.books.client import Client
from core.books.statements import Statement
from core.facts import Fact
from core.knowledge.books_graph import add_measures, period_node
from core.knowledge.shapes import bundled_shapes
from core.notices import Level, Notice, notice
from core.text import join, verbatim

UNBALANCED = "checks.unbalanced"


@dataclass(frozen=True)
class _Equation:
    total: str
    added: tuple[str, ...]
    taken: tuple[str, ...] = ()
    beside: str = ""  # a line that some statements print outside the terms above


_EQUATIONS = {
    "balance": _Equation("total_assets", ("total_liabilities", "total_equity")),
    "closing_total": _Equation("total_assets", ("liabilities_and_equity",)),
    "assets": _Equation(
        "total_assets", ("current_assets", "non_current_assets"), beside="held_for_sale_assets"
    ),
    "liabilities": _Equation(
        "total_liabilities",
        ("current_liabilities", "non_current_liabilities"),
        beside="held_for_sale_liabilities",
    ),
    "gross_profit": _Equation("gross_profit", ("revenue",), ("cost_of_sales",)),
    "operating_income": _Equation("operating_income", ("gross_profit",), ("sga",)),
    "pretax_income": _Equation(
        "pretax_income", ("operating_income", "non_operating_income"), ("non_operating_expenses",)
    ),
    "net_income": _Equation(
        "net_income", ("pretax_income",), ("income_tax",), beside="discontinued_operations"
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


def check_integrity(client: Client, books: Graph, *, go_on_unbalanced: bool = False) -> list[Notice]:
    graph = Graph() + books
    gaps = [_gaps(statement) for statement in client.statements]
    for index, statement in enumerate(client.statements):
        values = {f"{name}_gap": gap.size / statement.scale for name, gap in gaps[index].items()}
        if balance := gaps[index].get("balance"):
            values["balance_gap_percent"] = balance.size * 100 / (abs(balance.total.value) or 1)
        add_measures(graph, index, values)

    fired = {(rule.name, focus) for rule, focus in bundled_shapes("integrity").validate(graph)}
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
    if "cash" in gaps and any("예치금" in source.label for source in values["cash"].sources()):
        del gaps["cash"]  # a bank's 현금및예치금 holds deposits that are no cash equivalents
    if closing_total := gaps.pop("closing_total", None):
        gaps.setdefault("balance", closing_total)
    return gaps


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
