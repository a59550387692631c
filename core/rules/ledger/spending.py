"""Moved to the rule private_spending. Import these from there."""

from core.rules.ledger.private_spending import WELFARE, looks_private

__all__ = ["WELFARE", "looks_private"]
