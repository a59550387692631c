- case: a family company that lives on interest
  statements: {매출액: 200_000_000, 영업이익: 10_000_000, 이자수익: 250_000_000}
  profile: {family_share: 1, employees: 3}
  required: true
  figures: {passive_share: 55.56}

- case: ten employees rule it out, and seven leave it open
  statements: {매출액: 200_000_000, 영업이익: 10_000_000, 이자수익: 250_000_000}
  variants:
    - {profile: {family_share: 1, employees: 10}, required: false}
    - {profile: {family_share: 1, employees: 7}, waits_for: [small_family_company]}
