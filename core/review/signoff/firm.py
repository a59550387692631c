"""The firm that signs: its name, signer and logo, for the head of every report."""

import base64
import io
from pathlib import Path
from typing import Annotated

from pydantic import Field

from core.base.frozen import Frozen
from core.base.notices import JupanError, reason_of

FIRM_FORMAT = 1
MAX_LOGO_MB = 20
_LONGEST_LINE = 100
_LOGO_PIXELS = (720, 240)  # 300 dpi at the size that it is printed


class Logo(Frozen):
    png: str  # in base64
    width: int
    height: int

    @property
    def data(self) -> bytes:
        return base64.b64decode(self.png)

    def fitted(self, width: float, height: float) -> tuple[float, float]:
        scale = min(width / self.width, height / self.height)
        return self.width * scale, self.height * scale


class Firm(Frozen):
    format: Annotated[int, Field(ge=1, le=FIRM_FORMAT)] = FIRM_FORMAT
    name: str = ""
    signer: str = ""
    contact: str = ""
    logo: Logo | None = None


def one_line(text: str) -> str:
    if len(text) > _LONGEST_LINE:
        raise JupanError("signoff.too_long", limit=_LONGEST_LINE)
    return " ".join(text.split())


def read_logo(path: Path) -> Logo:
    """Reads a picture and redraws it as a small PNG, so that every export can use it."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        if path.stat().st_size > MAX_LOGO_MB * 2**20:
            raise JupanError("books.too_large", file=path.name, limit=f"{MAX_LOGO_MB} MB")
        with Image.open(path, formats=("PNG", "JPEG", "GIF", "BMP", "WEBP")) as opened:
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except (UnidentifiedImageError, Image.DecompressionBombError, SyntaxError) as error:
        raise JupanError("signoff.not_a_picture", file=path.name) from error
    except OSError as error:
        raise JupanError("signoff.not_read", file=path.name, reason=reason_of(error)) from error
    picture.thumbnail(_LOGO_PIXELS)
    output = io.BytesIO()
    picture.save(output, "PNG")
    return Logo(png=base64.b64encode(output.getvalue()).decode(), width=picture.width, height=picture.height)
