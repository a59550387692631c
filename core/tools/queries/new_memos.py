"""The entries that are unlike an account's routine, taken together. They need have no word in common."""

import polars as pl

from core.base.evidence import Evidence
from core.base.text import join, tr
from core.tools.describing import of_lines
from core.tools.sentences import quoted
from core.tools.view import TOOLS, Group, View

_MOST_MEMOS, _NAMED = 80, 3
_KIND = pl.col("memo").str.replace_all(r"[\d\W]", "").alias("kind")


def _applies(view: View) -> bool:
    """Without last year's memos, it needs the one account that rose: among many, some are always rare."""
    if not (view.is_compared and view.takes("by_memo")) or view.rows is None or view.amount <= 0:
        return False
    return view.earlier_rows is not None or (len(view.parts) == 1 and view.within.part is not None)


@TOOLS.add(tr("investigation.tool_new_memos"), when=_applies, order=32)
def new_memos(view: View) -> list[Evidence]:
    assert view.part
    assert view.rows is not None
    rows = view.rows.remove("is_yearly").with_columns(_KIND)
    if view.earlier_rows is None:
        new, gone = rows.filter(pl.col("month").n_unique().over("kind") <= 2), 0
    else:
        earlier = view.earlier_rows.with_columns(_KIND)
        new, gone = (
            rows.join(earlier, "kind", how="anti"),
            int(earlier.join(rows, "kind", how="anti")["amount"].sum()),
        )
    sums = new.filter(pl.col("kind") != "").group_by("memo").agg(pl.col("amount").sum() * view.part.push)
    memos = tuple(sums.filter(pl.col("amount") > 0).sort(-pl.col("amount"), "memo")["memo"])
    if not 1 < len(memos) <= _MOST_MEMOS:
        return []
    found = view.narrowed(memo=memos)
    assert found.rows is not None
    now = int(found.rows["amount"].sum())
    if found.earlier_rows is None:
        group = Group(memos, now, basis="estimated" if view.whole.before else "exact")
    else:
        group = Group(memos, now, round(int(found.earlier_rows["amount"].sum()) * view.part.scale))
    # Where as many memos went as came, the wording changed and not the spending.
    share = view.effect(group) / view.amount
    is_cause = 0.6 <= share <= 1.35 and abs(gone) * 3 <= abs(now)
    name = join(map(quoted, memos[:_NAMED]), "·")
    name = tr("investigation.and_others", names=name) if memos[_NAMED:] else name
    return [of_lines(found, "memo", name, group, min(share, 1) * is_cause)]
