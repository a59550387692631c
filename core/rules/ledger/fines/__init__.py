"""Fines, penalty taxes and levies for a breach, in any expense account."""

from core.base.unknown import Unknown
from core.rules.discovery import rule_at
from core.rules.ledger.results import LedgerTest
from core.rules.ledger.scope import Scope
from core.rules.ledger.taxes_and_dues import flag_dues, is_penalty, sorted_dues

RULE = rule_at(__file__)


def run(scope: Scope) -> LedgerTest | Unknown:
    return flag_dues(RULE, scope, [item for item in scope.once(sorted_dues).items if is_penalty(item)])
