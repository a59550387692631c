"""Credits that earlier years could not use."""

from core.rules.tax.corporate.rural_tax import surtax
from core.rules.tax.reliefs import Terms
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working


def review(work: Working) -> TaxResult | None:
    carried = work.case.given("carried_credits")
    if carried is None or not carried.value:
        return None
    work.assume("carried_credits")
    return work.relieve(work.show("amount", carried), Terms(surtax=surtax(work.case), only_for_smes=False))
