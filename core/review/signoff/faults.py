"""What is wrong with the books themselves. Page one says it, and a signer must acknowledge it."""

from core.base.notices import Notice, gravest_first
from core.base.text import Text, tr
from core.review.record import RunRecord

_OF_THE_MODEL = ("model.", "run.")
_OF_THE_PROMPTS = ("prompts.", "library.")
_FAULTS = ("checks.unbalanced", "checks.does_not_add_up", "ledger.gap_")


def is_about_model(notice: Notice) -> bool:
    return notice.code.startswith(_OF_THE_MODEL)


def is_about_input(notice: Notice) -> bool:
    return not notice.code.startswith(_OF_THE_MODEL + _OF_THE_PROMPTS)


def is_fault(notice: Notice) -> bool:
    """Whether it says that the books do not balance or add up, lack a part, or had a file left out."""
    return is_about_input(notice) and (notice.level == "error" or notice.code.startswith(_FAULTS))


def faults_of(record: RunRecord) -> list[Text]:
    notices = [notice for notice in gravest_first(record.notices) if is_fault(notice)]
    faults = [notice.message for notice in notices]
    if record.results.client.current.is_incomplete and not any(
        n.code.startswith("ledger.gap_") for n in notices
    ):
        faults.append(tr("signoff.incomplete"))
    if any(finding.rule == "unbalanced_vouchers" for finding in record.results.review.findings):
        faults.append(tr("signoff.unbalanced_vouchers"))
    return faults
