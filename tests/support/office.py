"""An office's folder of fictional clients, and a trader whose books grow by a month at a time."""

from core.runs.batch.client_run import do_job
from core.runs.batch.workers import Worker
from tests.support.ledgers import opening, write_journal
from tests.support.small_client import write_books

LOAN = 80_000_000


def work_in_this_process(monkeypatch):
    """Saves each batch the seconds in which its workers import the engine."""

    async def do(worker, job):
        return await do_job(worker._data, job), 1.0

    monkeypatch.setattr(Worker, "do", do)


def write_sound_books(folder, name, *, liabilities=400):
    folder.mkdir(parents=True, exist_ok=True)
    rows = {
        "유동자산": 900, "자산총계": 2000, "유동부채": 300, "부채총계": liabilities,
        "자본총계": 2000 - liabilities, "매출액": 3000, "영업이익": 300, "법인세차감전순이익": 300,
        "당기순이익": 260,
    }  # fmt: skip
    lines = [*([f"회사명 : {name}"] if name else []), "(단위 : 백만원)", "과목,2025.01.01 ~ 2025.12.31"]
    lines += [f"{label},{amount}" for label, amount in rows.items()]
    (folder / "statements.csv").write_text("\n".join(lines), encoding="utf-8")
    return folder


def write_office(root):
    """By name the sound client comes first, and by risk the strained one."""
    root.mkdir(exist_ok=True)
    write_sound_books(root / "1 sound", "가온상사")
    write_books(root / "2 strained", "나루기계")
    return root


def month_of(month, *others, year=2025, closed=True):
    def day(number):
        return f"{year}-{month:02}-{number:02}"

    vouchers = [
        (day(5), "상품", "외상매입금", 30_000_000 + month, "예시도매", "상품 매입"),
        (day(13), "외상매출금", "상품매출", 50_000_000 + month, "예시소매", "상품 판매"),
        (day(20), "보통예금", "외상매출금", 50_000_000 + month, "예시소매", "외상대 입금"),
        (day(21), "외상매입금", "보통예금", 30_000_000 + month, "예시도매", "외상대 지급"),
        (day(25), "급여", "보통예금", 8_000_000 + month, "", "급여"),
        *((day(number), *rest) for number, *rest in others),
        *[(day(28), "상품매출원가", "상품", 30_000_000 + month, "", "매출원가 대체")] * closed,
    ]
    start = opening(day(1), 보통예금=200_000_000, 상품=10_000_000, 자본금=-100_000_000)
    return [start, *vouchers] if month == 1 else vouchers


def add_month(folder, month, *others, **options):
    """`others` are vouchers that begin with their day of the month. Gives all of the client's files."""
    folder.mkdir(parents=True, exist_ok=True)
    profile = 'name = "다온유통"\nlegal_form = "주식회사"\nsme = true\nloan_rate = "overdraft"\n'
    (folder / "company.toml").write_text(profile, encoding="utf-8")
    write_journal(folder / f"{month:02}.csv", month_of(month, *others, **options))
    return sorted(folder.iterdir())


LENT = (10, "가지급금", "보통예금", LOAN, "대표이사", "대표이사 가지급")
REPAID = (10, "보통예금", "가지급금", LOAN, "대표이사", "가지급금 회수")


def fine(amount):
    return (17, "세금과공과", "보통예금", amount, "", "주정차 위반 과태료")
