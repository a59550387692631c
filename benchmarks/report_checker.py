"""Counts the wrong or unsupported figures and citations in an English report.

It imports nothing from Jupan, so it shares no blind spot with the grounding check. It is given plain data.

- A figure is supported if a known figure of its kind rounds to it: a line of the statements, a ratio computed
  here, or a result of the rules. The rules' own arithmetic, such as the tax, is not done again.
- A figure that directly follows the name of a headline item must be that item's, in some period, or its
  change. Those ratios and changes are computed here, from the statements.
- A citation is supported if the article is in the statute's text and a rule cites it for this client.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

Kind = Literal["money", "percent", "times"]

_SCALES = {
    "thousand": 1e3,
    "k": 1e3,
    "million": 1e6,
    "m": 1e6,
    "billion": 1e9,
    "bn": 1e9,
    "b": 1e9,
    "trillion": 1e12,
}
_UNITS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SPELLED = {word: n for n, word in enumerate(_UNITS, 1)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_WORD = rf"(?:{'|'.join(_SPELLED)}|hundred)\b"
_FIGURE = re.compile(
    rf"""(?<![\w.,])(?<!SHA-256\ )(?P<currency>[₩$€]\ ?|(?:KRW|USD)\ )?-?
    (?:(?P<digits>\d+(?:,\d{{3}})*(?:\.\d+)?)|(?P<words>{_WORD}(?:[\ -](?:and\ )?{_WORD})*))
    (?:\ ?(?P<scale>{"|".join(_SCALES)})\b)?
    (?:\ ?(?P<unit>%|per\ ?cent(?:age\ points?)?|times\b|won\b|KRW\b|dollars\b))?""",
    re.VERBOSE | re.IGNORECASE,
)
_NAMES = {
    "revenue": "revenue",
    "operating_income": "operating (?:profit|income|loss)",
    "net_income": "net (?:profit|income|loss)",
    "total_assets": "total assets",
    "total_liabilities": "total liabilities",
    "total_equity": "total equity",
    "operating_cash_flow": "operating cash flow",
    "debt_ratio": "debt(?:.to.equity)? ratio",
    "current_ratio": "current ratio",
    "operating_margin": "operating (?:profit )?margin",
    "net_margin": "net (?:profit )?margin",
}
_RATIOS = {
    "debt_ratio": ("total_liabilities", "total_equity"),
    "current_ratio": ("current_assets", "current_liabilities"),
    "operating_margin": ("operating_income", "revenue"),
    "net_margin": ("net_income", "revenue"),
}
# The rest of the ratio table, as dividend / divisor.
_OTHER_RATIOS = """gross_profit/revenue pretax_income/revenue sga/revenue labour/revenue
interest_expense/revenue operating_cash_flow/revenue free_cash_flow/revenue operating_income/mean_total_assets
net_income/mean_total_assets net_income/mean_total_equity total_equity/total_assets borrowings/total_assets
quick_assets/current_liabilities cash/current_liabilities short_term_borrowings/borrowings
non_current_assets/long_term_capital operating_cash_flow/operating_income operating_cash_flow/borrowings
cost_of_sales/revenue depreciation/revenue"""
_MULTIPLES = """operating_income/interest_expense revenue/mean_total_assets revenue/mean_receivables
revenue/mean_inventories mean_total_assets/mean_total_equity"""
_LINK = (
    r"(?:[\s:*|]|\b(?:is|was|were|are|of|at|stood|stands|has|by|to|from|about"
    r"|rose|fell|grew|increased|decreased)\b)+"
)
_ARTICLE = re.compile(r"\b(?:art\.|articles?|sections?)\s(\d+(?:-\d+)?)|§\s?(\d+)|제(\d+)조", re.IGNORECASE)
_STATUTE = re.compile(r"\b(?:[A-Z][\w-]+ (?:(?:and|of|on) )?)+(?:Act|Code|Law)\b")


@dataclass(frozen=True)
class Evidence:
    periods: Sequence[Mapping[str, float]]  # the statements as read, newest first
    figures: Mapping[
        Kind, Sequence[float]
    ]  # all else: their other lines, and what the rules computed or hold
    laws: Sequence[str]  # English names
    articles: frozenset[tuple[str, str]]  # as ("Corporate Tax Act", "27-2")
    currency: str = "KRW"


@dataclass(frozen=True)
class Mention:
    text: str
    line: str
    is_citation: bool
    is_supported: bool


def mentions(report: str, evidence: Evidence) -> list[Mention]:
    headlines = _headlines(evidence.periods)
    known = {kind: [*values] for kind, values in evidence.figures.items()}
    known["percent"] += [100 * ratio for ratio in _quotients(_OTHER_RATIOS, evidence.periods)]
    known["times"] += _quotients(_MULTIPLES, evidence.periods)
    known["money"] += _gaps(evidence.periods)
    evidence = replace(evidence, figures=known)
    return [
        mention
        for line in report.replace("\\", "").splitlines()
        for mention in (*_figures(line, evidence, headlines), *_citations(line, evidence))
    ]


def figures_in(text: str) -> Iterator[tuple[Kind, float]]:
    return ((kind, _value(match)[0]) for match in _FIGURE.finditer(text) if (kind := _kind(match)))


def _quotients(formulas: str, periods: Sequence[Mapping[str, float]]) -> Iterator[float]:
    for period, before in zip(periods, [*periods[1:], {}], strict=True):
        terms = {**period, **{f"mean_{key}": (v + before.get(key, v)) / 2 for key, v in period.items()}}
        terms.setdefault("quick_assets", period.get("current_assets", 0) - period.get("inventories", 0))
        terms["long_term_capital"] = period.get("total_assets", 0) - period.get("current_liabilities", 0)
        terms["free_cash_flow"] = period.get("operating_cash_flow", 0) - period.get("capital_expenditure", 0)
        pairs = (formula.split("/") for formula in formulas.split())
        yield from (terms[top] / terms[bottom] for top, bottom in pairs if top in terms and terms.get(bottom))


def _gaps(periods: Sequence[Mapping[str, float]]) -> list[float]:
    """The shortfalls that a report names, and what its cash flow chart adds up."""
    now, before = (defaultdict(float, period) for period in [*periods, {}][:2])
    flow = sum(now[f"{kind}_cash_flow"] for kind in ("operating", "investing", "financing"))
    return [
        now["total_liabilities"] / 2 - now["total_equity"],  # to reach a debt ratio of 200%
        now["current_liabilities"] - now["current_assets"],
        now["interest_expense"] - now["operating_income"],
        flow,
        now["cash"] - before["cash"] - flow,
    ]


def _headlines(periods: Sequence[Mapping[str, float]]) -> dict[str, dict[Kind, list[float]]]:
    known: dict[str, dict[Kind, list[float]]] = {}
    for key in _NAMES:
        if key in _RATIOS:
            top, bottom = _RATIOS[key]
            ratios = [p[top] / p[bottom] for p in periods if top in p and p.get(bottom)]
            moves = [now - before for now, before in pairwise(ratios)]
            known[key] = {"percent": [100 * r for r in ratios + moves], "times": ratios, "money": []}
        else:
            amounts = [p[key] for p in periods if key in p]
            pairs = [(now, before) for at, now in enumerate(amounts) for before in amounts[at + 1 :]]
            known[key] = {
                "money": amounts + [now - before for now, before in pairs],
                "percent": [100 * (now - before) / before for now, before in pairs if before],
                "times": [now / before for now, before in pairs if before],
            }
    return known


def _figures(
    line: str, evidence: Evidence, headlines: Mapping[str, Mapping[Kind, list[float]]]
) -> Iterator[Mention]:
    for match in _FIGURE.finditer(line):
        kind = _kind(match)
        if kind is None:
            continue
        before = line[: match.start()].rstrip("-")
        # Only where the name opens its clause: "0.3% of revenue" and "taxable net income" are other figures.
        named = (
            key
            for key, name in _NAMES.items()
            if re.search(
                rf"(?:^\W*|[.;] |\b(?:the|its|an?|'s|and|with) ){name}{_LINK}$", before, re.IGNORECASE
            )
        )
        if key := next(named, None):
            candidates = headlines[key][kind]
        else:
            candidates = [*evidence.figures[kind], *(v for known in headlines.values() for v in known[kind])]
        value, step = _value(match)
        in_dollars = bool(re.search(r"\$|USD|dollars", match[0]))
        is_known = any(abs(abs(candidate) - value) <= step * 0.5001 for candidate in candidates)
        yield Mention(match[0], line, False, is_known and (not in_dollars or evidence.currency == "USD"))


def _kind(match: re.Match[str]) -> Kind | None:
    """None for a bare number: a date, a count, a cell or an account code."""
    unit, digits = (match["unit"] or "").lower(), match["digits"] or ""
    if unit.startswith(("%", "per")):
        return "percent"
    if unit == "times":
        return "times"
    return "money" if unit or match["currency"] or match["scale"] or len(digits.split(".")[0]) > 6 else None


def _value(match: re.Match[str]) -> tuple[float, float]:
    """And the place of its last digit."""
    scale = _SCALES.get((match["scale"] or "").lower(), 1)
    if digits := match["digits"]:
        return float(digits.replace(",", "")) * scale, scale / 10 ** len(digits.partition(".")[2])
    number = 0
    for word in re.findall(_WORD, match["words"].lower()):
        number = max(number, 1) * 100 if word == "hundred" else number + _SPELLED[word]
    return number * scale, scale


def _citations(line: str, evidence: Evidence) -> Iterator[Mention]:
    laws = sorted(evidence.laws, key=len, reverse=True)
    for match in _ARTICLE.finditer(line):
        before, after = line[: match.start()].rstrip(" ,"), line[match.end() :].removeprefix(" of the ")
        law = next((name for name in laws if before.endswith(name) or after.startswith(name)), "")
        number = next(filter(None, match.groups()))
        yield Mention(f"{law} {match[0]}".strip(), line, True, (law, number) in evidence.articles)
    for match in _STATUTE.finditer(line):
        if not any(name in match[0] or line[match.start() :].startswith(name) for name in laws):
            yield Mention(match[0], line, True, False)
