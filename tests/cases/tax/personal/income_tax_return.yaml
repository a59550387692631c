- case: a sole proprietor gets the days of two returns, and nothing of a company's
  statements: {유동자산: 900_000_000, 가지급금: 100_000_000, 매출액: 900_000_000, 접대비: 90_000_000, 법인세차감전순이익: 500_000_000}
  profile: {legal_form: 개인}
  all_deadlines: [vat_final, income_tax]
  deadlines:
    - {key: vat_final, date: 2026-01-26}
    - {key: income_tax, date: 2026-06-01}
  bridge: null
