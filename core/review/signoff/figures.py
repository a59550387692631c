"""Keeping the source of a figure that the consultant's own words repeat."""

from core.base.text import LANGUAGES, Text


def spoken_figures(message: Text) -> dict[str, str]:
    """The `Fact.ref` of each figure in the message, by its words in either language."""
    return {message[language][start:end]: ref for language, start, end, ref in reversed(message.spans)}


def with_figures(words: str, message: Text) -> Text:
    """The consultant's words, in which a figure repeated from `message` still leads to its source."""
    taken: list[tuple[int, int, str]] = []
    for spoken, ref in sorted(spoken_figures(message).items(), key=lambda pair: -len(pair[0])):
        start = -1
        while (start := words.find(spoken, start + 1)) >= 0:
            end, before = start + len(spoken), words[:start].rstrip()[-1:]
            # 3,500만 원 is not the end of 1억 3,500만 원, nor 5% that of 15%.
            is_part = before in ("조", "억") or words[start - 1 : start] in tuple("0123456789.,-")
            if not is_part and not any(start < last and first < end for first, last, _ in taken):
                taken.append((start, end, ref))
    spans = tuple((language, *span) for language in LANGUAGES for span in sorted(taken))
    return Text(en=words, ko=words, spans=spans)
