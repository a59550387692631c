"""Noto Sans CJK (SIL Open Font License), so that Hangul shows on a machine with no Korean font."""

import noto_cjk_sans_jp_bold
import noto_cjk_sans_jp_regular

# The regional builds share one set of Hangul glyphs; this is the one published with a true bold.
FONT_FAMILY = "Noto Sans CJK JP"
FONT_FILES = (str(noto_cjk_sans_jp_regular.FONT_PATH), str(noto_cjk_sans_jp_bold.FONT_PATH))
