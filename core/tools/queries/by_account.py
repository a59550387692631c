"""A line item split by the accounts of the ledger: cost of sales into wages, materials and so on."""

import polars as pl

from core.base.evidence import Evidence
from core.base.text import tr, verbatim
from core.tools.describing import listed, of_lines
from core.tools.view import TOOLS, View


def _has_several(view: View) -> bool:
    return len(view.parts) == 1 and view.rows is not None and view.rows["account"].n_unique() > 1


@TOOLS.add(tr("investigation.tool_by_account"), when=_has_several, order=12)
def by_account(view: View) -> list[Evidence]:
    assert view.books.ledger
    accounts, groups = view.books.ledger.accounts, view.groups(pl.col("account"))
    causes = view.causes(groups)
    return [
        of_lines(
            view.narrowed(account=g.key), "account", verbatim(accounts[g.key].name), g, causes.get(g.key, 0)
        )
        for g in listed(view, groups, causes)
    ]
