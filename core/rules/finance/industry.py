"""How a client stands against its industry."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from core.base.facts import Fact
from core.base.frozen import Frozen
from core.base.text import Text, tr
from core.base.unknown import Measure
from core.books.client import Client
from core.books.ksic import ALL_INDUSTRIES, is_financial, ksic_code
from core.rules.finance.benchmarks import Benchmark, Size, bundled_benchmarks
from core.rules.finance.measures import Measures
from core.rules.finance.ratios import RATIOS
from core.rules.taxpayer import taxpayer_of

Standing = Literal["better", "similar", "worse", "far_worse"]

# A gap is measured against the industry's figure, or against a floor where that figure is near zero.
_PERCENT_FLOOR, _OTHER_FLOOR = Decimal(4), Decimal("0.5")
_SIMILAR, _FAR = Decimal("0.1"), Decimal("0.4")


class Comparison(Frozen):
    key: str
    label: Text
    client: Measure
    benchmark: Fact
    standing: Standing | None  # None without the client's figure, or where the benchmark is a poor one
    year: int
    basis: Text  # industry, size, year and source

    @property
    def fact(self) -> Fact | None:
        """The client's figure, if it is known."""
        return self.client if isinstance(self.client, Fact) else None


class IndustryComparison(Frozen):
    # all_industries: the client's own industry is not known or has no row, as the first note says.
    status: Literal["compared", "all_industries", "financial"]
    rows: tuple[Comparison, ...] = ()
    notes: tuple[Text, ...] = ()

    @property
    def bases(self) -> list[Text]:
        return list(dict.fromkeys(row.basis for row in self.rows))


def compare_with_industry(
    client: Client, measures: Measures, own: Sequence[Benchmark] = ()
) -> IndustryComparison:
    """Each ratio takes the narrowest industry, then the nearest year and size, then the user's own figure."""
    code, benchmarks = ksic_code(client.profile.industry), [*bundled_benchmarks(), *own]
    matching = [b for b in benchmarks if code and code != ALL_INDUSTRIES and code.startswith(b.ksic)]
    notes = [tr("ratios.financial_note")] if is_financial(client) else []
    if notes and not matching:
        return IndustryComparison(status="financial", notes=tuple(notes))
    is_general = not matching
    if is_general:
        matching = [b for b in benchmarks if b.ksic == ALL_INDUSTRIES]
        named = client.profile.industry
        notes.append(tr("ratios.no_row", industry=str(named)) if named else tr("ratios.no_industry"))

    size: Size | None = None if client.profile.sme is None else "sme" if client.profile.sme else "large"
    end = client.current.period_end
    year = end.year if end else max(b.year for b in matching)
    chosen = [
        min(
            offered,
            key=lambda b: (-len(b.ksic), abs(b.year - year), b.size != size, b.size != "all", not b.is_own),
        )
        for key in RATIOS
        if (offered := [b for b in matching if b.ratio == key])
    ]
    notes += [tr("ratios.other_year", wanted=year, year=b.year) for b in chosen if b.year != year]
    if any(b.size not in (size, "all") for b in chosen):
        notes.append(tr("ratios.other_size" if size else "ratios.size_unknown"))
    notes += [b.caution for b in chosen if b.caution]
    rows = [_compare(benchmark, measures) for benchmark in chosen]
    if taxpayer_of(client.profile) == "sole_proprietor":  # whose profit is before the owner's pay
        unlike = {b.ratio for b in chosen if not b.is_own and "sole_proprietors" not in RATIOS[b.ratio].fits}
        rows = [row.model_copy(update={"standing": None}) if row.key in unlike else row for row in rows]
        notes += [tr("ratios.sole_proprietor")] * bool(unlike)
    return IndustryComparison(
        status="all_industries" if is_general else "compared",
        rows=tuple(rows),
        notes=tuple(dict.fromkeys(notes)),
    )


def _compare(benchmark: Benchmark, measures: Measures) -> Comparison:
    key, value = benchmark.ratio, measures[benchmark.ratio]
    label = RATIOS[key].label
    figure = Fact(
        key=f"industry_{key}",
        label=tr("ratios.benchmark", what=label),
        value=benchmark.value,
        unit=RATIOS[key].unit,
        source=benchmark.source,
    )
    return Comparison(
        key=key,
        label=label,
        client=value,
        benchmark=figure,
        standing=_standing(key, value, figure) if isinstance(value, Fact) and not benchmark.caution else None,
        year=benchmark.year,
        basis=tr(
            "ratios.basis",
            industry=benchmark.industry,
            size=tr(f"ratios.size_{benchmark.size}"),
            year=benchmark.year,
            source=benchmark.credit,
        ),
    )


def _standing(key: str, own: Fact, benchmark: Fact) -> Standing | None:
    if RATIOS[key].better is None:
        return None
    floor = RATIOS[key].near_zero or (_PERCENT_FLOOR if own.unit == "percent" else _OTHER_FLOOR)
    gap = (own.value - benchmark.value) / max(abs(benchmark.value), floor)
    lead = gap if RATIOS[key].better == "higher" else -gap
    if abs(lead) <= _SIMILAR:
        return "similar"
    return "better" if lead > 0 else "far_worse" if lead < -_FAR else "worse"
