- case: a quarter's VAT, without its settlement
  brought_forward: {보통예금: 900_000_000}
  journal:
    - {date: 2025-11-03, lines: {보통예금: 110_000_000, 용역매출: -100_000_000, 부가세예수금: -10_000_000}}
    - {date: 2025-11-04, lines: {임차료: 30_000_000, 부가세대급금: 3_000_000, 보통예금: -33_000_000}}
    - {date: 2025-12-31, lines: {부가세예수금: 10_000_000, 부가세대급금: -3_000_000, 미지급금: -7_000_000}}
  deadlines: [{key: vat_final, amount: 7_000_000}]

- case: a sole proprietor is billed half of the last half-year
  brought_forward: {보통예금: 900_000_000}
  months_traded: 8
  journal: [{date: 2025-05-03, lines: {보통예금: 33_003_300, 용역매출: -30_003_000, 부가세예수금: -3_000_300}}]
  profile: {legal_form: 개인}
  deadlines: [{key: vat_bill, date: 2025-10-27, amount: 1_500_000}]
