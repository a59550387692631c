"""A paragraph as a run carries it, so that a stored report keeps the text that it was made with."""

from datetime import date
from typing import Literal

from core.base.frozen import Frozen
from core.base.text import Text, tr
from core.library.boxes import Grid, blocks_of
from core.library.laws import citation
from core.library.texts import Kind, spoken_dates

# rule: the finding's rule cites it. delegated: it fills in a cited paragraph. search: only a suggestion.
Origin = Literal["rule", "delegated", "search"]
# law_missing: the library lacks the statute. article_missing: its text of the statute lacks the article.
Availability = Literal["quoted", "law_missing", "article_missing", "repealed"]


class Quote(Frozen):
    origin: Origin
    law: str  # or a document's name
    article: str  # or its section
    availability: Availability = "quoted"
    kind: Kind | None = None  # None where the library lacks the text
    title: str = ""
    paragraph: int = 0  # the number of the 항; 0 where it has none
    text: str = ""  # word for word, less the marks of amendments; … stands for 호 that are left out
    promulgated: date | None = None  # of the statute's whole text
    effective: date | None = None
    amended: date | None = None  # the paragraph's last recorded amendment
    is_newer: bool = False  # the text dates from after the period under review
    is_amended_since: bool = False  # the paragraph was amended after that period began
    addendum: str = ""  # what the addenda since then say of the paragraph, word for word

    @property
    def citation(self) -> Text:
        return citation(self.law, self.article, self.paragraph)

    @property
    def blocks(self) -> list[str | Grid]:
        """`text` as lines and tables."""
        return blocks_of(self.text)

    @property
    def origin_label(self) -> Text:
        return tr("library.origin_document" if self.kind == "document" else f"library.origin_{self.origin}")

    @property
    def dates(self) -> Text | None:
        dates = spoken_dates(effective=self.effective, promulgated=self.promulgated, amended=self.amended)
        return dates if dates.en else None

    @property
    def caution(self) -> Text | None:
        """Why there is no text, or why the text may not be the one that governed the period."""
        if self.availability != "quoted":
            return tr(f"library.quote_{self.availability}")
        if self.is_amended_since:
            return tr("library.quote_amended_since")
        return tr("library.quote_newer") if self.is_newer else None
