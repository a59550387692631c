"""Memos that a reader, a model or the client, says are one affair. Code adds them up and tests the sum."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from core.base.evidence import Evidence, Slice
from core.base.text import Text, join, tr
from core.review.inquiry import Inquiry, Step
from core.tools.casebook import Casebook
from core.tools.describing import of_lines
from core.tools.parts import LineGroup
from core.tools.sentences import quoted
from core.tools.view import View

LEAST, _MOST = 0.6, 1.35  # of a change: with less the memos are not its cause, and with more they do not fit
_NAMED = 3
# The first words without a digit, so that "3월 임차료" and "착수금 2차" stand for their like.
_KIND = pl.col("memo").str.replace(r"^\s*(\S*\d\S*\s*)+", "").str.replace(r"(?s)\s*\S*\d.*", "").alias("kind")


@dataclass(frozen=True)
class Unusual:
    """The memos of one place that are no part of its routine."""

    within: Slice
    name: Text
    shares: dict[str, float]  # of the change there, by memo, the largest first

    def step(self, memos: Sequence[str]) -> Step:
        label = tr("investigation.step", what=self.name, tool=tr("investigation.tool_by_memo"))
        return Step(tool="by_memo", within=self.within, memos=tuple(memos), label=label)


def unusual_memos(books: Casebook, inquiry: Inquiry) -> list[Unusual]:
    """For each place where code has grouped the memos of a change in a flow."""
    places = dict.fromkeys(taken.step.within for taken in inquiry.trail if taken.step.tool == "by_memo")
    views = (View(books, inquiry.subject).at(within) for within in places)
    return [
        Unusual(view.within, view.name, _shares(view))
        for view in views
        if view.is_compared and view.part and view.part.reading == "flow" and view.amount > 0
    ]


def _shares(view: View) -> dict[str, float]:
    assert view.part
    assert view.rows is not None
    rows = view.rows.remove("is_yearly").with_columns(_KIND).filter(pl.col("kind").str.len_chars() > 1)
    if view.earlier_rows is None:
        rows = rows.filter(pl.col("month").n_unique().over("kind") <= 3)
    else:
        rows = rows.join(view.earlier_rows.select(_KIND), "kind", how="anti")
    sums = rows.group_by("kind").agg(pl.col("amount").sum() * view.part.push / view.amount)
    return dict(sums.filter(pl.col("amount") > 0).sort(-pl.col("amount"), "kind").head(200).iter_rows())


def of_memos(view: View, memos: tuple[str, ...]) -> list[Evidence]:
    """These memos together. They stand out only if they come to about the whole change."""
    found = view.narrowed(memo=memos)
    assert view.part
    assert found.rows is not None
    now = int(found.rows["amount"].sum())
    if found.earlier_rows is None:
        group = LineGroup(memos, now, basis="estimated" if view.whole.before else "exact")
    else:
        group = LineGroup(memos, now, round(int(found.earlier_rows["amount"].sum()) * view.part.scale))
    share = view.effect(group) / view.amount
    name = join(map(quoted, memos[:_NAMED]))
    name = tr("investigation.and_others", names=name) if memos[_NAMED:] else name
    return [of_lines(found, "memo", name, group, min(share, 1) * (LEAST <= share <= _MOST))]
