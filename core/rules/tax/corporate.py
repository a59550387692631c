"""The rates: corporate tax, local income tax and the minimum tax."""

from decimal import Decimal

from core.rules.tax.parameters import progressive
from core.rules.tax.provisions import Brackets, CorporateRates, MinimumTax


def rate_table(law: CorporateRates, *, small_family: bool) -> Brackets:
    if small_family and law.small_family_loses_lowest:
        return ((0, law.brackets[1][1]), *law.brackets[2:])
    return law.brackets


def local_table(law: CorporateRates, *, small_family: bool) -> Brackets:
    return tuple(
        (start, rate * law.local_share) for start, rate in rate_table(law, small_family=small_family)
    )


def minimum_table(law: MinimumTax, *, sme: bool, years_since_sme: int | None = None) -> Brackets:
    if sme:
        return ((0, law.sme_rate),)
    if years_since_sme is not None and years_since_sme < len(law.after_sme):
        return ((0, law.after_sme[years_since_sme]),)
    return law.brackets


def tax_on(base: int, table: Brackets, months: int = 12) -> int:
    """A short year's base is taken to twelve months, and its tax back, which shortens each bracket."""
    scaled = tuple((start * months, rate) for start, rate in table)
    return int(progressive(base * 12, scaled) / 12)


def tax_expression(base: str, table: Brackets, months: int = 12) -> str:
    """`tax_on` as a spreadsheet formula."""
    terms, below = [], Decimal(0)
    for start, rate in table:
        edge = str(start) if months == 12 else f"{start}*{months}/12"
        terms.append(f"{f'MAX(0,{base}-{edge})' if start else base}*{(rate - below).normalize():f}")
        below = rate
    return truncated("+".join(terms))


def truncated(expression: str) -> str:
    """Rounded first, so that a spreadsheet's binary fractions cannot cost a won."""
    return f"ROUNDDOWN(ROUND({expression},4),0)"
