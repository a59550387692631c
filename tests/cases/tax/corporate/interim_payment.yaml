- case: half of last year's tax, after reliefs and tax withheld
  statements: {법인세차감전순이익: 1_000_000}
  profile:
    sme: true
    small_family_company: false
    prior_tax: 75_000_000
    prior_reliefs: 22_500_000
    prior_withheld: 500_000
  figures: {amount: 26_000_000, deferrable: 13_000_000}

- case: a small one is waived, up to a threshold that rose in 2023
  statements: {법인세차감전순이익: 1_000_000}
  profile: {sme: true, small_family_company: false, prior_tax: 800_000}
  variants:
    - {year: 2022, figures: {amount: 400_000}}
    - {year: 2023, figures: {amount: 0}}

- case: one that is still to come is not due again with the return
  period: 2025-01-01 ~ 2025-06-30
  statements: {법인세차감전순이익: 100_000_000}
  profile: {sme: true, small_family_company: false, prior_tax: 10_000_000}
  deadlines:
    - {key: interim_payment, amount: 5_000_000}
    - {key: corporate_tax, amount: 13_000_000}

- case: it is due even where the books lack their cost of sales
  months_traded: 0
  journal:
    - {date: 2025-01-10, debit: 보통예금, credit: 상품매출, amount: 9_000_000}
    - {date: 2025-02-10, debit: 보통예금, credit: 상품매출, amount: 9_000_000}
    - {date: 2025-03-10, debit: 보통예금, credit: 상품매출, amount: 9_000_000}
    - {date: 2025-01-05, debit: 상품, credit: 외상매입금, amount: 20_000_000}
  profile: {prior_tax: 8_000_000}
  bridge: null
  deadlines: [{key: interim_payment, amount: 4_000_000}]
