"""Saving a report in the format that its file name asks for."""

from pathlib import Path

from core.files import write_atomically
from core.notices import JupanError, reason_of
from core.report.document import Document

FORMATS = (".pdf", ".docx", ".xlsx", ".html", ".md", ".json")


def check_destination(path: Path, inputs: tuple[str, ...] = ()) -> None:
    if path.suffix.casefold() not in FORMATS:
        raise JupanError("report.unknown_format", file=path.name, formats=", ".join(FORMATS))
    if any(Path(file).resolve() == path.resolve() for file in inputs):
        raise JupanError("report.is_input", file=path.name)


def export(document: Document, path: Path, inputs: tuple[str, ...] = ()) -> None:
    """Never writes over one of the `inputs`, and a failure leaves any earlier file whole."""
    check_destination(path, inputs)
    data = render(document, path.suffix.casefold())
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
    except OSError as error:
        raise JupanError("report.not_saved", file=str(path), reason=reason_of(error)) from error


def render(document: Document, suffix: str) -> bytes:
    document = document.for_sending()
    # Each renderer is imported on use: together they would add a third of a second to every start.
    match suffix:
        case ".pdf":
            from core.report.pdf import to_pdf

            return to_pdf(document)
        case ".docx":
            from core.report.word import to_docx

            return to_docx(document)
        case ".xlsx":
            from core.report.workbook import to_xlsx

            return to_xlsx(document)
        case ".html":
            from core.report.html import to_html

            return to_html(document).encode()
        case ".json":
            return document.model_dump_json(indent=1).encode()
        case _:
            from core.report.markdown import to_markdown

            return to_markdown(document).encode()
