"""The accounts that hold VAT."""

from core.rules.tax.books import named

OUTPUT_VAT = named(r"부가(?:가치)?세예수금|예수부가(?:가치)?세")
INPUT_VAT = named(r"부가(?:가치)?세대급금|선급부가(?:가치)?세")
