"""The table of entry lines."""

from dataclasses import replace

import polars as pl
from PySide6.QtCore import Qt

from core.base.facts import Lines
from tests.support.desktop import column_of
from tests.support.ledgers import ledger_of
from ui.widgets.lines_model import COLUMNS
from ui.widgets.lines_view import LinesView


def test_a_million_lines_are_sorted_and_shown_as_plain_text(desktop, tmp_path):
    small = ledger_of(tmp_path, [("2025-03-05", "임차료", "보통예금", 1, "", "<b>월세</b>")])
    place = pl.int_range(pl.len(), dtype=pl.UInt32)
    lines = small.lines.sample(1_000_000, with_replacement=True).with_columns(
        line=place, debit=place.cast(pl.Int64)
    )

    async def scenario(window):
        view = LinesView(window.session, window.look)
        view.show_lines(replace(small, lines=lines), Lines())
        view.table.horizontalHeader().setSortIndicator(COLUMNS.index("debit"), Qt.SortOrder.DescendingOrder)
        view.show()
        await view.job.wait()
        view.table.scrollToBottom()
        assert (view.model.rowCount(), column_of(view, "debit", most=2)) == (
            1_000_000,
            ["999,999", "999,998"],
        )
        assert view.model.index(999_998, COLUMNS.index("debit")).data() == "1"
        assert column_of(view, "memo", Qt.ItemDataRole.ToolTipRole, 1) == ["<p>&lt;b&gt;월세&lt;/b&gt;</p>"]
        view.close()

    desktop.drive(scenario)
