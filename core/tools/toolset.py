"""A set of tools that finds its own members, so that a new tool is one function and no list names it."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from core.base.text import Text

Given = TypeVar("Given")
Found = TypeVar("Found")


@dataclass(frozen=True)
class Tool(Generic[Given, Found]):
    run: Callable[[Given], Found]
    title: Text  # for the consultant
    when: Callable[[Given], bool]  # whether it applies
    order: int  # among the tools of its set


class Toolset(Mapping[str, Tool[Given, Found]]):
    """By name, the functions that are decorated with `add` in any module of a package."""

    def __init__(self, package: str) -> None:
        self._package = package
        self._added: dict[str, Tool[Given, Found]] = {}

    def add(
        self,
        title: Text,
        *,
        when: Callable[[Given], bool] = lambda _: True,
        order: int = 100,
    ) -> Callable[[Callable[[Given], Found]], Callable[[Given], Found]]:
        def register(run: Callable[[Given], Found]) -> Callable[[Given], Found]:
            if run.__name__ in self._added:
                raise ValueError(f"{self._package} has two tools named {run.__name__}")
            self._added[run.__name__] = Tool(run, title, when, order)
            return run

        return register

    @cached_property
    def _tools(self) -> dict[str, Tool[Given, Found]]:
        for module in pkgutil.iter_modules(importlib.import_module(self._package).__path__):
            importlib.import_module(f"{self._package}.{module.name}")
        return dict(sorted(self._added.items(), key=lambda item: (item[1].order, item[0])))

    def __getitem__(self, name: str) -> Tool[Given, Found]:
        return self._tools[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tools)

    def __len__(self) -> int:
        return len(self._tools)
