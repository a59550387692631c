- case: a gap that other supplies do not explain
  statements: {매출액: 2_000_000_000}
  profile: {vat_base: 2_080_000_000, vat_other_supplies: 55_000_000}
  variants: [{}, {profile: {legal_form: 개인}}]
  figures: {unexplained: 25_000_000}
  findings: {vat_gap: 25_000_000}

- case: deemed rent on deposits, and sales that the returns lack
  year: 2024
  statements: {매출액: 70_000_000}
  profile: {vat_base: 100_000_000, rental_deposits: 1_000_000_000}
  figures: {deemed_rent: 35_000_000, if_not_issued: 100_000}
