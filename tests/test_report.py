import ast
import re
import string
from pathlib import Path

import docx
import openpyxl
import pypdf
import pytest

from core.facts import spoken_money
from core.notices import JupanError
from core.paths import RESOURCES
from core.report.export import FORMATS, export
from core.report.markdown import to_markdown
from core.text import catalogue, has_entry, particle
from tests.support.clients import analyze, write

HOSTILE = "=cmd|<script>{{7*7}}#import *x*"


@pytest.mark.parametrize(
    ("amount", "english", "korean"),
    [
        (53_290, "₩53,290", "53,290원"),
        (99_999_999, "₩100.0 million", "1억 원"),
        (-1_234_567_890, "-₩1.23 billion", "-12억 3,457만 원"),
        (999_999_999, "₩1.00 billion", "10억 원"),
        (279_604_799_000_000, "₩279.60 trillion", "279조 6,048억 원"),
    ],
)
def test_money_in_words(amount, english, korean):
    assert (spoken_money(amount).en, spoken_money(amount).ko) == (english, korean)


@pytest.mark.parametrize(
    ("word", "pair", "chosen"),
    [
        ("3억 원", "이/가", "이"),
        ("55.4%", "으로/로", "로"),
        ("127", "으로/로", "로"),
        ("150,000", "으로/로", "으로"),
        ("ABC", "은/는", "은(는)"),
    ],
)
def test_particles(word, pair, chosen):
    assert particle(word, pair) == chosen


def test_both_languages_have_every_entry_with_the_same_values():
    def values(template):
        return {name for _, name, _, _ in string.Formatter().parse(template) if name}

    for file in (RESOURCES / "translations").glob("*.toml"):
        for key, entry in catalogue(file.stem).items():
            assert entry.keys() == {"en", "ko"}, key
            assert values(entry["en"]) == values(entry["ko"]), key


def test_every_key_named_in_the_source_is_in_a_catalogue():
    files = "|".join(file.stem for file in (RESOURCES / "translations").glob("*.toml"))
    sources = [path for top in ("app", "core", "ui") for path in (RESOURCES.parent / top).rglob("*.py")]
    nodes = (node for path in sources for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    keys = [
        text for text in texts if re.fullmatch(rf"(?:{files})\.(?!ini|qss|html|typ|db)[a-z_]*[a-z]", text)
    ]
    assert len(keys) > 150
    assert [key for key in keys if not has_entry(key)] == []


async def test_the_korean_report_has_no_english_sentence_and_every_figure_has_a_trace():
    document = (await analyze(language="ko")).document()
    assert not re.search(r"[A-Za-z]{2,} [a-z]{2,} [a-z]{2,} [a-z]{2,}", to_markdown(document))
    cells = [
        cell for block in document.blocks if block.kind == "table" for row in block.rows for cell in row.cells
    ]
    figures = [cell for cell in cells if cell.number is not None]
    assert len(figures) > 100
    assert all(re.search(r"\.(csv|toml) › \S|한국은행", cell.trace) for cell in figures)


def text_of(path):
    if path.suffix == ".pdf":
        return "".join(page.extract_text() for page in pypdf.PdfReader(path).pages)
    if path.suffix == ".docx":
        return "\n".join(paragraph.text for paragraph in docx.Document(path).paragraphs)
    if path.suffix == ".xlsx":
        cells = [cell for sheet in openpyxl.load_workbook(path) for row in sheet.iter_rows() for cell in row]
        assert not [cell for cell in cells if cell.data_type == "f"]
        return "\n".join(str(cell.value) for cell in cells)
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("suffix", FORMATS)
async def test_a_hostile_name_stays_text_in_every_export(tmp_path, suffix):
    books = write(tmp_path, f"회사명: {HOSTILE}\n과목,2025\n부채총계,500\n자본총계,100\n")
    export((await analyze([books], language="ko")).document(), tmp_path / f"report{suffix}")
    text = text_of(tmp_path / f"report{suffix}")
    escaped = {
        ".html": "=cmd|&lt;script&gt;{{7*7}}#import *x*",
        ".md": r"\=cmd\|&lt;script&gt;{{7\*7}}#import \*x\*",
    }
    assert escaped.get(suffix, HOSTILE) in text
    assert "500.0%" in text
    assert "부채비율" in text
    assert not re.search(r"https?://", text)


async def test_a_failed_export_leaves_the_earlier_file_and_an_input_is_never_overwritten(
    tmp_path, monkeypatch
):
    def held_open(self, target):
        raise PermissionError(13, "Permission denied")

    document, earlier = (await analyze()).document(), write(tmp_path, "earlier", "report.md")
    with pytest.raises(JupanError, match="one of the client's files"):
        export(document, earlier, (str(earlier),))
    monkeypatch.setattr(Path, "replace", held_open)
    with pytest.raises(JupanError, match="Close it if it is open"):
        export(document, earlier)
    assert earlier.read_text() == "earlier"
    assert not list(tmp_path.glob(".*.tmp"))
