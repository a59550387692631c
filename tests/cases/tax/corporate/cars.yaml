- case: an insured car of 100 million, without a logbook
  statements: {법인세차감전순이익: 100_000_000}
  profile:
    sme: true
    small_family_company: false
    cars: [{name: a, cost: 100_000_000, running_costs: 5_000_000, insured: true}]
  figures: {costs: 25_000_000, share_allowance: 60}
  adjustments: [[10_000_000, 상여], [4_000_000, 유보]]

- case: without staff-only insurance nothing is deducted
  statements: {법인세차감전순이익: 100_000_000}
  profile:
    sme: true
    small_family_company: false
    cars: [{name: a, cost: 100_000_000, running_costs: 5_000_000, insured: false}]
  adjustments: [[25_000_000, 상여]]

- case: the corporate plate is required from 2024
  statements: {법인세차감전순이익: 100_000_000}
  profile:
    sme: true
    small_family_company: false
    cars: [{name: a, cost: 100_000_000, running_costs: 5_000_000, insured: true, plate_missing: true}]
  variants:
    - {year: 2024, adjustments: [[25_000_000, 상여]]}
    - {year: 2023, adjustments: [[10_000_000, 상여], [4_000_000, 유보]]}

- case: held for half the year, or insured for half of it
  statements: {법인세차감전순이익: 100_000_000}
  profile: {sme: true, small_family_company: false}
  variants:
    - profile:
        cars: [{name: a, cost: 100_000_000, running_costs: 5_000_000, insured: true, business_share: 1, months: 6}]
      adjustments: [[6_000_000, 유보]]
    - profile:
        cars: [{name: a, cost: 100_000_000, running_costs: 5_000_000, insured: true, business_share: 1, insured_share: 0.5}]
      adjustments: [[12_500_000, 상여], [2_000_000, 유보]]

- case: a rented car and a leased one
  statements: {법인세차감전순이익: 100_000_000}
  profile: {sme: true, small_family_company: false}
  variants:
    - profile:
        cars: [{name: a, holding: 렌트, cost: 20_000_000, running_costs: 5_000_000, insured: true, business_share: 1}]
      adjustments: [[6_000_000, 기타사외유출]]
    - profile:
        cars: [{name: a, holding: 리스, cost: 12_000_000, insurance_and_tax: 2_000_000, running_costs: 5_000_000, insured: true, business_share: 1}]
      adjustments: [[1_300_000, 기타사외유출]]

- case: depreciation is forced, and what was deferred is released up to the cap
  statements: {법인세차감전순이익: 100_000_000}
  profile:
    sme: true
    small_family_company: false
    cars: [{name: a, cost: 30_000_000, running_costs: 5_000_000, insured: true, deferred: 5_000_000, booked_depreciation: 0}]
  adjustments: [[-6_000_000, 유보], [-2_000_000, 유보]]

- case: a loss on disposal over the cap
  statements: {법인세차감전순이익: 100_000_000}
  profile:
    sme: true
    small_family_company: false
    cars: [{name: a, cost: 0, running_costs: 5_000_000, insured: true, disposal_loss: 11_000_000}]
  adjustments: [[3_000_000, 기타사외유출]]

- case: a business share that does not end loses no won
  statements: {법인세차감전순이익: 100_000_000}
  profile:
    sme: true
    small_family_company: false
    cars: [{name: a, cost: 90_000_000, running_costs: 16_000_000, insured: true}]
  adjustments: [[19_000_000, 상여]]

- case: a small family company has lower limits, and a missing statement has its penalty
  statements: {매출액: 1_000_000_000, 법인세차감전순이익: 100_000_000}
  profile:
    sme: true
    small_family_company: true
    cars: [{name: a, cost: 100_000_000, running_costs: 5_000_000, insured: true, statement_missing: true}]
  adjustments: [[20_000_000, 상여]]
  bridge: {penalty_1: 50_000}
