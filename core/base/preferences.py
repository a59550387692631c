"""What settings.toml holds."""

import locale
import os
from typing import Annotated, Literal

from pydantic import Field

from core.base.options import Options
from core.base.text import Language

SETTINGS_FORMAT = 1
Theme = Literal["system", "light", "dark"]


class Settings(Options):
    format: Annotated[int, Field(ge=1, le=SETTINGS_FORMAT)] = SETTINGS_FORMAT
    language: Literal["system", "ko", "en"] = "system"
    theme: Theme = "system"

    @property
    def active_language(self) -> Language:
        return system_language() if self.language == "system" else self.language


def system_language() -> Language:
    named = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    # Windows sets none of those, and calls its locale "Korean_Korea".
    chosen = next(filter(None, named), None) or locale.setlocale(locale.LC_CTYPE)
    return "ko" if chosen.casefold().startswith("ko") else "en"
