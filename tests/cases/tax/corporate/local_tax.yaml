- case: it may be paid in two parts from 2023
  profile: {sme: true, small_family_company: false}
  variants:
    - statements: {법인세차감전순이익: 500_000_000}
      deadlines: [{key: local_tax, note: "Up to ₩3,750,000 of it may be paid by 2026-06-30."}]
    - statements: {법인세차감전순이익: 200_000_000}
      deadlines: [{key: local_tax, note: "Up to ₩800,000 of it may be paid by 2026-06-30."}]
    - {statements: {법인세차감전순이익: 100_000_000}, deadlines: [{key: local_tax, note: null}]}
    - {year: 2022, statements: {법인세차감전순이익: 500_000_000}, deadlines: [{key: local_tax, note: null}]}
