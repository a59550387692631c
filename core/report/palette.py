"""The colours of reports and of the window."""

from dataclasses import dataclass

from core.report.document import Tone


@dataclass(frozen=True)
class Palette:
    window: str
    surface: str
    raised: str
    border: str
    line: str  # an edge on the canvas along which no work has passed
    text: str
    muted: str
    accent: str
    on_accent: str
    model: str  # marks a model's words
    tones: dict[Tone, tuple[str, str]]  # ink, tint


LIGHT = Palette(
    window="#f3f4f7",
    surface="#ffffff",
    raised="#f6f7f9",
    border="#d9dde4",
    line="#bfc6d1",
    text="#1b2230",
    muted="#5d6778",
    accent="#1f56c3",
    on_accent="#ffffff",
    model="#6941b8",
    tones={
        "bad": ("#b92a2a", "#fcefee"),
        "warn": ("#96590a", "#fdf5e5"),
        "info": ("#1f56c3", "#ecf2fd"),
        "good": ("#17734a", "#eaf6ef"),
        "plain": ("#5d6778", "#f3f4f7"),
    },
)
DARK = Palette(
    window="#14171d",
    surface="#1c2029",
    raised="#242a35",
    border="#363e4c",
    line="#454e5f",
    text="#e5e9f0",
    muted="#9ba6b8",
    accent="#74a3ff",
    on_accent="#0e1524",
    model="#bba2f5",
    tones={
        "bad": ("#ff8b85", "#382327"),
        "warn": ("#efb85c", "#342c1e"),
        "info": ("#86afff", "#1f2b43"),
        "good": ("#66d19e", "#1b3129"),
        "plain": ("#9ba6b8", "#242a35"),
    },
)
