"""How the scripted model answers the fitness test."""

from core.base.text import LANGUAGES
from core.model.writing_test import writing_test

GOOD_REPLIES = {
    "ko": (
        "매출채권 증가액의 82%가 5월부터 입금이 없는 다솜마트이므로 대금을 독촉하세요.",
        "가지급금의 인정이자로 법인세 부담이 생기니 약정서를 작성하세요.",
    ),
    "en": (
        "Dasom Mart is 82% of the rise in receivables and has paid nothing since May, so please chase it.",
        "Please sign a loan agreement for the advance, since deemed interest adds to corporate tax.",
    ),
}
_BY_PROMPT = {
    task.prompt: reply
    for language in LANGUAGES
    for task, reply in zip(writing_test(language).tasks, GOOD_REPLIES[language], strict=True)
}


def is_fitness_call(body):
    return body["messages"][-1]["content"] in ("Hello", *_BY_PROMPT)


def competent(body):
    prompt = body["messages"][-1]["content"]
    return {"sentence": _BY_PROMPT[prompt]} if prompt in _BY_PROMPT else body["format"]["enum"][0]


def babbling(body):
    """Follows a schema, but cannot write."""
    reply = competent(body)
    return {"sentence": "Zebra zebra zebra zebra."} if isinstance(reply, dict) else reply
