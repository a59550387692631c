"""Keeping LangChain from reporting to LangSmith."""

import os

import langsmith


def switch_off_tracing() -> None:
    """With these variables set, LangChain would upload every prompt, or raise on the older ones."""
    for name in [name for name in os.environ if name.upper().startswith(("LANGSMITH_", "LANGCHAIN_"))]:
        del os.environ[name]
    langsmith.configure(enabled=False)
