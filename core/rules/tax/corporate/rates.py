"""The rates of corporate tax and of its local income tax."""

from decimal import Decimal

from core.rules.tax.law import Brackets, Parameters


class Rates(Parameters):
    brackets: Brackets
    small_family_loses_lowest: bool
    local_share: Decimal

    def national(self, *, small_family: bool) -> Brackets:
        if small_family and self.small_family_loses_lowest:
            return ((0, self.brackets[1][1]), *self.brackets[2:])
        return self.brackets

    def local(self, *, small_family: bool) -> Brackets:
        return tuple(
            (start, rate * self.local_share) for start, rate in self.national(small_family=small_family)
        )
