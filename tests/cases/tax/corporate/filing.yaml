- case: a confirmed return is due a month later
  period: 2026-01-01 ~ 2026-06-30
  statements: {매출액: 900_000_000, 법인세차감전순이익: 100_000_000}
  profile: {prior_tax: 9_000_000}
  variants:
    - profile: {small_family_company: false}
      deadlines:
        - {key: interim_payment, date: 2026-08-31}
        - {key: vat_final, date: 2027-01-25}
        - {key: corporate_tax, date: 2027-03-31}
        - {key: local_tax, date: 2027-04-30}
    - profile: {small_family_company: true}
      deadlines:
        - {key: interim_payment, date: 2026-08-31}
        - {key: vat_final, date: 2027-01-25}
        - {key: corporate_tax, date: 2027-04-30}
        - {key: local_tax, date: 2027-05-31}

- case: deadlines carry their amounts in tens of won, and move off holidays
  year: 2024
  statements: {매출액: 900_000_000, 법인세차감전순이익: 300_000_123}
  profile: {sme: true, small_family_company: false, prepaid_tax: 21_000_000}
  all_deadlines: [vat_final, corporate_tax, local_tax, next_interim_payment]
  deadlines:
    - {key: vat_final, date: 2025-01-31, amount: null}
    - {key: corporate_tax, date: 2025-03-31, amount: 16_000_020, note: "Up to ₩6,000,020 of it may be paid by 2025-06-02."}
    - {key: local_tax, date: 2025-04-30, amount: 3_700_000}
    - {key: next_interim_payment, date: 2025-09-01, amount: 18_500_010}
