"""A flow or a change, split by the words that memos share."""

import re
from dataclasses import replace

import polars as pl

from core.base.evidence import Evidence
from core.base.text import Text, join, tr
from core.books.ledger import memo_holds, squeezed
from core.rules.causes import declared_for
from core.tools.describing import listed, of_lines
from core.tools.sentences import quoted
from core.tools.view import TOOLS, Group, View

_WORD = r"[가-힣]{2,}|[a-z]{3,}"
# Words of bookkeeping, which say nothing of what the money was for.
_EMPTY = re.compile(
    r"지급|지출|입금|출금|이체|송금|결제|대금|비용|구입|구매|매입|매출|판매|정산|사용|납부|청구|대체|계상|관련|기타|외상"
    r"|거래처|법인카드|카드|현금|월분|분기|당월|전월|전기이월|the|for|and|payment|paid|invoice"
)
_MOST_MEMOS, _MOST_TRIED = 20_000, 14


def _applies(view: View) -> bool:
    is_open = view.has_lines and view.within.memo is None and view.within.line is None
    return is_open and view.rows is not None and bool((view.rows["memo"] != "").any())


@TOOLS.add(tr("investigation.tool_by_memo"), when=_applies, order=30)
def by_memo(view: View) -> list[Evidence]:
    memos = [
        frame.group_by(
            "memo",
            "month",
            "account",
            party=pl.when(pl.col("party") != "").then(pl.lit("named")).otherwise(pl.lit("")),
        ).agg(pl.col("amount").sum())
        for frame in (view.rows, view.earlier_rows if view.is_compared else None)
        if frame is not None
    ]
    groups = _apart(view, memos, [*_themes(memos), *((word,) for word in _words(view, memos))])
    causes = view.causes(groups)
    return [
        of_lines(view.narrowed(memo=g.key), "memo", _name(g.key, memos), g, causes.get(g.key, 0))
        for g in listed(replace(view, listed=view.listed + 2), groups, causes)
    ]


def _largest(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.top_k(_MOST_MEMOS, by=[pl.col("amount").abs(), "memo", "month"])


def _words(view: View, memos: list[pl.DataFrame]) -> list[str]:
    """The words whose lines have the greatest effect."""
    assert view.books.ledger
    assert view.part
    words = pl.col("memo").str.to_lowercase().str.extract_all(_WORD).list.unique()
    each = [_largest(frame).with_columns(word=words).explode("word").drop_nulls("word") for frame in memos]
    names = [view.books.ledger.accounts[number].plain_name for number in view.part.accounts]
    ranked = sorted(view.groups(pl.col("word"), each), key=lambda group: -_promise(view, group))
    telling = (
        g.key for g in ranked if not _EMPTY.fullmatch(g.key) and g.key not in names and view.effect(g) > 0
    )
    return list(telling)[:_MOST_TRIED]


def _themes(memos: list[pl.DataFrame]) -> list[tuple[str, ...]]:
    """For each cause that has words, those of them that occur."""
    text = "\n".join(pl.concat(map(_largest, memos)).select(squeezed(pl.col("memo")))["memo"].unique())
    lists = (
        tuple(word for word in cause.words if word in text) for cause in declared_for(None).causes.values()
    )
    return [words for words in lists if len(words) > 1]


def _promise(view: View, group: Group) -> float:
    """Of two words that catch the same lines, the better catches fewer others."""
    return view.effect(group) - abs(group.base) * 0.1


def _apart(view: View, memos: list[pl.DataFrame], tried: list[tuple[str, ...]]) -> list[Group]:
    """The most promising groups that have no line in common. One that holds nearly all says nothing."""
    every = sum(int(frame["amount"].abs().sum()) for frame in memos)
    texts = pl.concat(memos).select(pl.col("memo").unique())
    caught = texts.select(memo_holds(words).alias(str(n)) for n, words in enumerate(tried))
    found = []
    for words, column in zip(tried, caught, strict=True):
        own = texts.filter(column)["memo"]
        frames = [frame.filter(pl.col("memo").is_in(own.implode())) for frame in memos]
        is_all = sum(int(frame["amount"].abs().sum()) for frame in frames) > every * 0.9
        if not is_all or not view.whole.before:
            found += [(replace(group, key=words), column) for group in view.groups(pl.lit(0), frames)]
    groups, taken = [], pl.repeat(False, len(texts), eager=True)
    for group, column in sorted(found, key=lambda pair: -_promise(view, pair[0])):
        if not (taken & column).any():
            groups.append(group)
            taken |= column
    return sorted(groups, key=lambda group: -view.effect(group))


def _name(words: tuple[str, ...], memos: list[pl.DataFrame]) -> Text:
    """The word with the others that all its memos share, in their order: ‘특허 소송’."""
    if len(words) > 1:
        return join((quoted(word) for word in words[:3]), "·")
    own = (
        pl.concat(memos)
        .filter(memo_holds(words))
        .top_k(50, by=[pl.col("amount").abs(), "memo"])["memo"]
        .sort()
    )
    found = [re.findall(_WORD, memo.lower()) for memo in own]
    shared = [
        word for word in found[0] if all(word in other for other in found) and not _EMPTY.fullmatch(word)
    ]
    return quoted(" ".join(shared[:4]) if words[0] in shared[:4] else words[0])
