"""Invented statutes, office documents, and a local stand-in for the statute repository."""

import asyncio
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from core.base.paths import DataFolder
from core.library.intake import add_files
from core.library.library import library_in

ACT = """
## 제1장 손금 <개정 2020.1.1>

##### 제1조 (목적)

이 법은 시험을 목적으로 한다.

##### 제25조 (기업업무추진비의 손금불산입)

**①** 기업업무추진비란 거래처와 어울리는 데 쓴 돈을 말한다.

**④** 기업업무추진비가 다음 표의 한도를 넘으면 손금에 넣지 않는다. <개정 2019.12.31, {amended}>

  1\\. 기본한도: 대통령령으로 정하는 수입금액에 따른 1천200만원
 <img src="http://example.invalid/1" alt="img1" >

 ┌────┬────┐

 │수입금액 │비율 │

 ├────┼────┤

 │100억원 이하 │0.3퍼센트 │

 └────┴────┘

 </img>
  2\\. 추가한도: <img id="2"></img>

##### 제26조

삭제 <2018.12.24>

##### 제27조의2 (업무용승용차)

승용차 비용은 제25조제4항 및 「소득세법」 제33조와 제35조에 따른다.

## 부칙

부칙 <제100호,{amended}>

제1조(시행일) 이 법은 유예없이 시행한다.

제2조(적용례) 제25조제4항의 개정규정은 시행 이후 개시하는 사업연도부터 적용한다.
"""
DECREE = """
##### 제42조 (수입금액의 계산)

**①** 법\xa0제25조제4항제1호에서 "대통령령으로 정하는 수입금액"이란
기본한도와 수입금액별 한도를 셈할 매출액을 말한다.

**②** 법 제1조 및 제27조의2는 여기에 준용한다.
"""


def statute(
    name="법인세법", body=ACT, promulgated="2025-12-23", effective="2026-01-01", amended="2025.12.23"
):
    kind = "대통령령" if name.endswith("시행령") else "법률"
    front = f"제목: {name}\n법령구분: {kind}\n공포일자: {promulgated}\n시행일자: {effective}\n첨부파일: []"
    return f"---\n{front}\n---\n\n# {name}\n{body.format(amended=amended)}"


def write_statutes(folder, **details):
    folder.mkdir(exist_ok=True)
    (folder / "법률.md").write_text(statute(**details), encoding="utf-8")
    (folder / "시행령.md").write_text(statute("법인세법 시행령", DECREE), encoding="utf-8")
    return folder


def library():
    return library_in(DataFolder.from_environment())


async def adding(*paths):
    return await add_files(library(), paths, lambda _: None)


def add(*paths):
    return asyncio.run(adding(*paths))


def found(question, top=5):
    return [hit.provision.key for hit in library().search(question, top).hits]


def zipped(**parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def hwpx(*sections, prolog="", **others):
    space = 'xmlns:hs="http://www.hancom.co.kr/hwpml/2011/section" xmlns:hp="http://www.hancom.co.kr/hwpml/2011/paragraph"'
    parts = {
        f"Contents/section{n}.xml": f"{prolog}<hs:sec {space}>{xml}</hs:sec>"
        for n, xml in enumerate(sections)
    }
    return zipped(mimetype="application/hwp+zip", **parts, **others)


def hwp_paragraph(text, anchored=""):
    return f"<hp:p><hp:run><hp:t>{text}</hp:t>{anchored}</hp:run></hp:p>"


class Repository:
    """`files` maps a path to its text, to an HTTP status, or to "cut" or "stall"."""

    def __init__(self, files):
        self.files, self.asked, self.closing = files, [], threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.daemon_threads = False
        self._server.repository = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.02,))

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        repository, path = self.server.repository, unquote(self.path).removeprefix("/kr/")
        repository.asked.append(path)
        answer = repository.files.get(path, 404)
        if answer == "stall":
            repository.closing.wait(20)
            return
        data = b"" if isinstance(answer, int) else answer.encode()
        self.send_response(answer if isinstance(answer, int) else 200)
        self.send_header("Content-Length", str(len(data) + 1000 * (answer == "cut")))
        self.end_headers()
        self.wfile.write(data)
