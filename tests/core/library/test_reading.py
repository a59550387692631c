"""Statutes and the firm's documents, from file to provisions."""

import io
import unicodedata
from datetime import date

import docx
import pytest
import typst
from pypdf import PdfWriter

from core.base.notices import JupanError
from core.library import documents, office
from core.library.boxes import blocks_of
from core.library.documents import read_volume
from core.library.links import links_from
from core.library.references import mentions
from core.library.statutes import IMAGE_ONLY
from core.report.fonts import FONT_FAMILY, FONT_FILES
from tests.support.library import DECREE, hwp_paragraph, hwpx, statute, zipped


def read(data, file="법률.md", notices=None):
    return read_volume(
        data.encode() if isinstance(data, str) else data, file, "", [] if notices is None else notices
    )


def pdf(*pages):
    source = f'#set text(font: "{FONT_FAMILY}")\n' + "\n#pagebreak()\n".join(pages)
    return typst.compile(source.encode(), font_paths=[file.rsplit("/", 1)[0] for file in FONT_FILES])


def test_a_heading_pasted_from_the_web_has_a_no_break_space():
    assert read("#\xa0접대비\n\n한도를 본다.", "memo.md").provisions[0].title == "접대비"
    pasted = read(statute().replace("# 제25조", "#\xa0제25조"))
    assert pasted.provisions == read(statute()).provisions


def test_a_statute_is_split_by_article_and_paragraph_with_its_dates():
    volume = read(statute())
    assert (volume.entry.promulgated, volume.entry.effective) == (date(2025, 12, 23), date(2026, 1, 1))
    assert [(p.article, p.status) for p in volume.provisions] == [
        ("제1조", "current"),
        ("제25조", "current"),
        ("제26조", "repealed"),
        ("제27조의2", "current"),
        ("부칙 제100호", "addendum"),
    ]
    article = volume.provisions[1]
    assert (article.title, article.chapter) == ("기업업무추진비의 손금불산입", "제1장 손금")
    assert [(p.number, p.amended) for p in article.paragraphs] == [(1, None), (4, date(2025, 12, 23))]


def test_tables_are_kept_and_a_picture_without_text_is_marked():
    blocks = blocks_of(read(statute()).provisions[1].paragraphs[1].text)
    assert blocks[2:] == [(("수입금액", "비율"), ("100억원 이하", "0.3퍼센트")), f"2. 추가한도: {IMAGE_ONLY}"]


def test_a_table_with_merged_cells_stays_as_drawn():
    drawn = "┌──┬──┐\n│가 │1 │\n│ ├──┤\n│ │2 │\n└──┴──┘"
    assert blocks_of(drawn) == [((drawn,),)]


@pytest.mark.parametrize(
    "data",
    [
        statute().replace("\n", "\r\n").encode("utf-8-sig"),
        statute().encode("cp949"),
        statute().encode("utf-16"),
        unicodedata.normalize("NFD", statute()).encode(),
        statute(promulgated="'2025. 12. 23.'", effective="20260101").encode(),
        ("\n\n" + statute().replace("\n", "  \n")).encode(),
    ],
)
def test_a_statute_reads_the_same_however_it_was_saved(data):
    volume, clean = read(data), read(statute())
    assert volume.provisions == clean.provisions
    assert volume.entry.dates == clean.entry.dates


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("법 제25조제4항 및 제26조", [("법인세법", "제25조", 4), ("법인세법", "제26조", 0)]),
        ("영 제3조에 따라 제4조", [("법인세법 시행령", "제3조", 0), ("법인세법 시행규칙", "제4조", 0)]),
        ("「상법」 제1조와 같은 법 시행령 제2조의3", [("상법", "제1조", 0), ("상법 시행령", "제2조의3", 0)]),
        ('「법인세법」(이하 "법"이라 한다) 제5조', [("법인세법", "제5조", 0)]),
        ("법률 제100호 부칙 제3조 및 제4조", []),
        ("조세조약 제5조", []),
    ],
)
def test_references_name_the_right_law(text, targets):
    assert [
        (*mention.target, mention.paragraph) for mention in mentions(text, "법인세법 시행규칙")
    ] == targets


def test_a_decree_implements_what_is_delegated_and_only_refers_to_the_rest():
    (article,) = read(statute("법인세법 시행령", DECREE)).provisions
    assert [
        (k.paragraph, k.relation, k.target_article, k.target_paragraph) for k in links_from(article, "decree")
    ] == [
        (1, "implements", "제25조", 4),
        (2, "refers", "제1조", 0),
        (2, "refers", "제27조의2", 0),
    ]


def test_a_memo_links_to_the_statutes_it_names_but_not_for_its_own_clauses():
    (section,) = read(
        "정관 제3조와 달리 「소득세법」 제22조, 그리고 법인세법 시행령 44조를 본다.", "메모.txt"
    ).provisions
    assert {link.target for link in links_from(section, "document")} == {
        ("소득세법", "제22조"),
        ("법인세법 시행령", "제44조"),
    }


def test_markdown_is_divided_at_headings_and_long_text_loses_no_word():
    long = " ".join(f"문장{n} 입니다." for n in range(900))
    volume = read(f"---\ntitle: x\n---\n# 예규\n## 질의\n**굵은** 글\n## 회신\n{long}\n## 끝", "예규.md")
    assert [(p.title, p.text) for p in volume.provisions][1] == ("예규 › 질의", "굵은 글")
    answer = [p for p in volume.provisions if p.title == "회신"]
    assert len(answer) > 2
    assert " ".join(p.text for p in answer).split() == long.split()
    assert volume.provisions[-1].text == "끝"


def test_docx_gives_headings_paragraphs_and_tables_in_order():
    document, buffer = docx.Document(), io.BytesIO()
    document.add_heading("가지급금 검토", 1)
    document.add_paragraph("앞\t문단").add_run(" 이어짐")
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "이자율", "4.6%"
    document.add_paragraph("뒤 문단")
    document.save(buffer)
    (section,) = read(buffer.getvalue(), "메모.DOCX").provisions
    assert (section.title, section.text) == ("가지급금 검토", "앞 문단 이어짐\n이자율 | 4.6%\n뒤 문단")


def test_hwpx_gives_its_sections_in_order_with_tables_and_without_running_heads():
    cells = "".join(f"<hp:tc><hp:subList>{hwp_paragraph(text)}</hp:subList></hp:tc>" for text in "가나")
    head = f"<hp:ctrl><hp:header><hp:subList>{hwp_paragraph('머리말')}</hp:subList></hp:header></hp:ctrl>"
    first = hwp_paragraph(
        "첫<hp:tab/>줄<hp:lineBreak/>R&amp;D", f"{head}<hp:tbl><hp:tr>{cells}</hp:tr></hp:tbl>"
    )
    (section,) = read(hwpx(first, *(hwp_paragraph(f"구역{n}") for n in range(1, 12))), "a.hwpx").provisions
    assert section.text.split("\n") == ["첫 줄", "R&D", "가 | 나", *(f"구역{n}" for n in range(1, 12))]


def test_pdf_is_divided_by_page_and_names_the_pages_without_text():
    notices = []
    volume = read(pdf("접대비 검토", "#rect()", "셋째 쪽"), "예규.pdf", notices)
    assert [(p.article, p.text) for p in volume.provisions] == [("p.1", "접대비 검토"), ("p.3", "셋째 쪽")]
    assert "cannot find them: 2." in notices[0].message.en


def test_xml_entities_are_never_resolved(tmp_path):
    (tmp_path / "other.txt").write_text("another client")
    prolog = f'<!DOCTYPE d [<!ENTITY a SYSTEM "{(tmp_path / "other.txt").as_uri()}"><!ENTITY b "text">]>'
    word = zipped(**{"word/document.xml": f"{prolog}<document><p><t>&a;&b;</t></p></document>"})
    for data in (hwpx(hwp_paragraph("&a;&b;"), prolog=prolog), word):
        with pytest.raises(JupanError, match="XML entities"):
            read(data, "memo.docx")


def locked_pdf():
    writer, buffer = PdfWriter(clone_from=io.BytesIO(pdf("글"))), io.BytesIO()
    writer.encrypt("secret")
    writer.write(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("file", "make", "code"),
    [
        ("a.md", lambda: " \n", "no_text"),
        ("a.txt", lambda: bytes(range(256)) * 4, "not_text"),
        ("a.pdf", lambda: b"", "damaged"),
        ("a.pdf", lambda: pdf("글")[:300], "damaged"),
        ("a.pdf", lambda: pdf("#rect()"), "no_text"),
        ("a.pdf", locked_pdf, "password"),
        ("a.hwpx", lambda: hwpx(hwp_paragraph("글"))[:-30], "damaged"),
        ("a.hwpx", lambda: hwpx("<hp:p>"), "damaged"),
        ("a.hwpx", lambda: hwpx("", **{"META-INF/manifest.xml": "<encryption-data/>"}), "password"),
        ("a.hwp", lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "old_format"),
        ("a.xlsx", lambda: zipped(**{"xl/workbook.xml": "<a/>"}), "wrong_kind"),
        ("a.png", lambda: b"\x89PNG", "wrong_kind"),
        ("a.md", lambda: statute(body="조문 없음"), "no_articles"),
        ("a.md", lambda: statute(body=DECREE * 2), "article_twice"),
        ("a.md", lambda: statute(effective="2026-13-01"), "bad_date"),
        ("a.md", lambda: statute(name="["), "bad_front_matter"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(file, make, code):
    with pytest.raises(JupanError) as refused:
        read(make(), file)
    assert refused.value.code == f"library.{code}"
    assert file in refused.value.message.ko


def test_limits(monkeypatch, tmp_path):
    monkeypatch.setattr(documents, "MAX_PAGES", 1)
    monkeypatch.setattr(office, "MAX_XML_MB", 1)
    with (tmp_path / "big.txt").open("wb") as big:
        big.truncate(documents.MAX_FILE_MB * 2**20 + 1)
    for attempt, words in (
        (lambda: read(pdf("가", "나"), "a.pdf"), "1 pages"),
        (lambda: read(hwpx(" " * 2**21), "a.hwpx"), "1 MB"),
        (lambda: read("a " * documents.MAX_CHARACTERS, "a.txt"), "3,000,000 characters"),
        (lambda: documents.read_file(tmp_path / "big.txt", []), "20 MB"),
    ):
        with pytest.raises(JupanError, match=words):
            attempt()


def test_control_characters_become_spaces():
    assert read("가\x0c나\x1b다", "a.txt").provisions[0].text == "가 나 다"
