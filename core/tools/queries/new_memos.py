"""The entries that are unlike an account's routine, taken together. They need have no word in common."""

from itertools import pairwise

import polars as pl

from core.base.evidence import Evidence
from core.base.text import join, tr
from core.tools.describing import of_lines
from core.tools.estimates import at_least
from core.tools.parts import LineGroup
from core.tools.sentences import quoted
from core.tools.view import TOOLS, View

_MOST_MEMOS, _NAMED = 80, 3
_WIDE = 2.5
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
    rows = view.rows.remove("is_yearly").with_columns(_KIND).filter(pl.col("kind") != "")
    if view.earlier_rows is not None:
        earlier = view.earlier_rows.with_columns(_KIND)
        gone = int(earlier.join(rows, "kind", how="anti")["amount"].sum())
        return _together(view, rows.join(earlier, "kind", how="anti"), gone)
    months = pl.col("month").n_unique().over("kind")
    seldom, between = rows.filter(months <= 2), rows.filter(months.is_between(3, 8))
    # Where much is neither routine nor rare, the rare memos are as likely to be last year's too.
    rare = _together(view, seldom) if int(between["amount"].sum()) * 3 <= seldom["amount"].sum() else []
    return rare if rare and rare[0].weight else _together(view, _far_larger(rows), is_guess=False) or rare


def _far_larger(rows: pl.DataFrame) -> pl.DataFrame:
    """The lines above the widest gap between the usual sizes of the memos, if there is a wide one."""
    sized = rows.with_columns(size=pl.col("amount").mean().over("kind"))
    sizes = sized.filter(pl.col("size") > 0)["size"].unique().sort().to_list()
    gap, least = max(((larger / smaller, larger) for smaller, larger in pairwise(sizes)), default=(0, 0))
    return sized.filter(pl.col("size") >= least) if gap >= _WIDE else sized.clear()


def _together(view: View, rows: pl.DataFrame, gone: int = 0, *, is_guess: bool = True) -> list[Evidence]:
    """Unless `is_guess`, they count only for as much as they exceed last year's whole account."""
    assert view.part
    sums = rows.group_by("memo").agg(pl.col("amount").sum() * view.part.push)
    memos = tuple(sums.filter(pl.col("amount") > 0).sort(-pl.col("amount"), "memo")["memo"])
    if not 1 < len(memos) <= _MOST_MEMOS:
        return []
    found = view.narrowed(memo=memos)
    assert found.rows is not None
    now = int(found.rows["amount"].sum())
    if found.earlier_rows is not None:
        group = LineGroup(memos, now, round(int(found.earlier_rows["amount"].sum()) * view.part.scale))
    elif view.whole.before:
        group = at_least(view, LineGroup(memos, now, 0 if is_guess else now, basis="estimated"))
    else:
        group = LineGroup(memos, now)
    if not (share := view.effect(group) / view.amount) or (view.whole.now - now) * 2 < view.whole.before * (
        not is_guess
    ):
        return []
    # Where as many memos went as came, the wording changed and not the spending.
    is_cause = 0.6 <= share <= 1.35 and abs(gone) * 3 <= abs(now)
    name = join(map(quoted, memos[:_NAMED]))
    name = tr("investigation.and_others", names=name) if memos[_NAMED:] else name
    return [of_lines(found, "memo", name, group, min(share, 1) * is_cause)]
