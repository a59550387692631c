"""When 법인지방소득세 is due. The regime's bridge computes it."""

from collections.abc import Iterator

from core.rules.tax.corporate import filing
from core.rules.tax.outlook import Deadline
from core.rules.tax.working import Working


class Law(filing.Law):
    """Terms of the same kind as the national return's."""


def deadlines(work: Working) -> Iterator[Deadline]:
    law, bridge = Law.of(work.case.year), work.run.bridge
    amount = bridge.line("local_tax").fact if bridge else None
    yield filing.with_instalment(work, "local_tax", law.due(work.case), law, amount)
