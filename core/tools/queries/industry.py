"""The ratios that bear on a figure, beside those of the client's industry."""

from core.base.evidence import Evidence, Slice
from core.base.text import tr
from core.rules.finance.industry import Comparison
from core.rules.finance.ratios import RATIOS, plain_name
from core.tools.view import TOOLS, View


def _rows(view: View) -> list[Comparison]:
    compared = view.books.review.industry
    rows = compared.rows if compared and view.within == Slice() else ()
    return [
        row
        for row in rows
        if row.fact and row.standing and view.subject.figure in set(map(plain_name, RATIOS[row.key].inputs))
    ]


@TOOLS.add(tr("investigation.tool_industry"), when=lambda view: bool(_rows(view)))
def industry(view: View) -> list[Evidence]:
    return [
        Evidence(
            text=tr(
                "investigation.in_industry",
                what=row.label,
                own=row.fact.spoken,
                usual=row.benchmark.spoken,
                basis=row.basis,
            ),
            name=row.label,
            figures=(row.fact, row.benchmark),
        )
        for row in _rows(view)[: view.listed]
        if row.fact
    ]
