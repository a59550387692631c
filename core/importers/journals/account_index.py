"""Numbering the accounts of all files, so that 0101, 101 and 10100 현금 are one."""

from collections import defaultdict

import polars as pl

from core.books.classify import Named, marked_cost, plain_name, possible_groups, side_of, split_code
from core.books.groups import code_key, head_of
from core.importers.journals.journal import NET


class AccountIndex:
    def __init__(self) -> None:
        self.named: list[Named] = []
        self._by_code: dict[str, list[int]] = defaultdict(list)
        self._by_name: dict[str, list[int]] = defaultdict(list)

    def number(self, account: Named, after: int | None = None) -> int:
        """`after` is the account on the row above, which tells one uncoded 감가상각누계액 from another."""
        found = self._by_its_code(account) if account.code else self._by_its_name(account, after)
        if found is None:
            found = len(self.named)
            self.named.append(Named("", ""))
        known = self.named[found]
        if account.code and not known.code:
            self._by_code[head_of(account.code)].append(found)
        if account.name and not known.name:
            self._by_name[plain_name(account.name)].append(found)
        self.named[found] = Named(
            known.code or account.code,
            known.name or account.name,
            known.net + account.net,
            known.section or account.section,
        )
        return found

    def numbers(self, lines: pl.DataFrame) -> pl.Series:
        """The account number of each line, from its `code` and `account` columns."""
        totals = lines.group_by("code", "account").agg(net=NET.sum()).sort("code", "account")
        named = [
            Named(code or split_code(name)[0], name if code else split_code(name)[1], net)
            for code, name, net in totals.rows()
        ]
        numbers = {id(account): self.number(account) for account in sorted(named, key=lambda a: not a.code)}
        table = totals.with_columns(number=pl.Series([numbers[id(a)] for a in named], dtype=pl.UInt32))
        for key in ("code", "account"):
            if table[key].is_unique().all():  # much faster than joining on both
                return table["number"].gather(lines[key].cast(pl.Enum(table[key])).to_physical())
        return lines.join(table, on=["code", "account"], how="left", maintain_order="left")["number"]

    def _by_its_code(self, account: Named) -> int | None:
        for number in self._by_code.get(head_of(account.code), []):
            known = self.named[number]
            if code_key(known.code) == code_key(account.code):
                if not _are_unlike(known.name, account.name):
                    return number
            elif plain_name(known.name) == plain_name(account.name) or not (known.name and account.name):
                return number
        # A name such as 복리후생비 means another account under each code, so it is never given one.
        uncoded = [n for n in self._by_name.get(plain_name(account.name), []) if not self.named[n].code]
        is_sure = len(possible_groups(account.name)) == 1 and not _is_contra(account.name)
        return next((n for n in uncoded if is_sure and _is_alike(self.named[n].name, account.name)), None)

    def _by_its_name(self, account: Named, after: int | None) -> int | None:
        kin = self._by_name.get(plain_name(account.name), []) if account.name else []
        if not account.name:
            return next((n for n, known in enumerate(self.named) if not known.code and not known.name), None)
        same = [n for n in kin if _is_alike(self.named[n].name, account.name)]
        if not same and plain_name(account.name) == "".join(account.name.split()):
            same = [n for n in kin if marked_cost(self.named[n].name) == "sga"]
        above = head_of(self.named[after].code) if after is not None else ""
        if above.isdecimal() and _is_contra(account.name):
            beside = [n for n in same if head_of(self.named[n].code) == str(int(above) + 1)]
            same = beside or [n for n in same if not self.named[n].code]
        return same[0] if len(same) == 1 else next((n for n in same if not self.named[n].code), None)


def _is_contra(name: str) -> bool:
    """Whether it is a contra account, whose name recurs under each asset that it reduces."""
    return plain_name(name).endswith(("누계액", "대손충당금", "보조금"))


def _is_alike(name: str, other: str) -> bool:
    return "".join(name.split()) == "".join(other.split())


def _are_unlike(name: str, other: str) -> bool:
    """Another program's chart may give the same code to an account of another kind."""
    if _is_alike(name, other):
        return False
    sides = [set(map(side_of, possible_groups(text))) for text in (name, other)]
    return all(sides) and sides[0].isdisjoint(sides[1])
