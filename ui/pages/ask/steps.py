"""The agent's steps, as they run."""

from collections.abc import Iterator

from core.base.text import tr
from ui.pages.ask.exchange import Exchange
from ui.widgets.appearance import Appearance
from ui.widgets.markup import Html, Reader, caption, card, line, tag


class StepsView(Reader):
    def __init__(self, look: Appearance) -> None:
        super().__init__()
        self._look = look
        look.bind(self.setAccessibleName, "ask.steps")

    def show_exchange(self, exchange: Exchange | None) -> None:
        self.show_parts(self._parts(exchange) if exchange else ())

    def _parts(self, exchange: Exchange) -> Iterator[Html]:
        palette, say, language = self._look.palette, self._look.say, self._look.language
        for number, step in enumerate(exchange.steps, 1):
            ink, tint = palette.tones["info" if step.is_running else "warn" if step.refusal else "good"]
            result = step.refusal or tr("ask.running")
            yield card(
                ink,
                tint,
                line(tag("b", f"{number}. {step.title[language]}")),
                line(step.understood[language]),
                caption(palette, say(f"ask.chosen_by_{step.chosen_by}")),
                *(
                    [caption(palette, result[language])]
                    if step.refusal or (step.is_running and exchange.is_running)
                    else []
                ),
            )
        if exchange.is_running and not any(step.is_running for step in exchange.steps):
            yield caption(palette, say("ask.thinking" if exchange.steps else "ask.reading"), above=10)
        elif not exchange.steps:
            yield caption(palette, say("ask.no_steps"))
