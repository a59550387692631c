"""Refusing an empty or overlong question, before anything slow is loaded."""

from core.base.notices import JupanError

MAX_QUESTION = 500  # characters


def check_question(question: str) -> None:
    if not any(letter.isalnum() for letter in question):
        raise JupanError("ask.empty")
    if len(question) > MAX_QUESTION:
        raise JupanError("ask.too_long", limit=MAX_QUESTION)
