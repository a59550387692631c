"""Two runs, side by side."""

from collections.abc import Callable, Iterator

from core.report.palette import Palette
from core.runs.comparison import Comparison, Difference
from ui.widgets.appearance import Appearance
from ui.widgets.markup import Html, Reader, caption, coloured, heading, line, table, with_differences

_PROSE = ("commentary", "findings")


class ComparisonView(Reader):
    def __init__(self, look: Appearance, when_empty: str) -> None:
        super().__init__()
        self._look, self._when_empty = look, when_empty
        self._comparison: Comparison | None = None
        look.bind(self.setAccessibleName, "before_after")
        look.changed.connect(self._draw)
        self._draw()

    def show_comparison(self, comparison: Comparison | None) -> None:
        self._comparison = comparison
        self.show_parts(self._parts(), from_top=True)

    def _draw(self) -> None:
        self.show_parts(self._parts())

    def _parts(self) -> Iterator[Html]:
        look, comparison = self._look, self._comparison
        if comparison is None:
            yield caption(look.palette, look.say(self._when_empty))
            return
        yield self._table(comparison.overview, _in_bold)
        changed = [section for section in comparison.sections if section.rows]
        for section in changed:
            yield heading(section.title[look.language])
            yield self._table(section.rows, with_differences if section.name in _PROSE else _in_bold)
            if section.unchanged:
                yield caption(look.palette, look.say("history.unchanged", count=section.unchanged))
        if not {section.name for section in changed} & {"commentary", "findings", "figures"}:
            yield line(look.say("history.no_difference"), above=14)

    def _table(self, rows: list[Difference], mark: Callable[[Palette, str, str], tuple[Html, Html]]) -> Html:
        look, language, muted = self._look, self._look.language, self._look.palette.muted
        sides = [coloured(muted, look.say(f"history.{side}"), bold=True) for side in ("before", "after")]
        lines = (
            (
                coloured(muted, row.title[language]),
                *mark(look.palette, row.before[language], row.after[language]),
            )
            for row in rows
        )
        return table(look.palette, (20, 40, 40), [("", *sides), *lines])


def _in_bold(palette: Palette, before: str, after: str) -> tuple[Html, Html]:
    return coloured(palette.text, before), coloured(palette.text, after, bold=before != after)
