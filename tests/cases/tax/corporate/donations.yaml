- case: both classes, with a loss brought forward
  statements: {매출액: 900_000_000, 기부금: 30_000_000, 법인세차감전순이익: 170_000_000}
  profile:
    sme: true
    small_family_company: false
    special_donations: 10_000_000
    general_donations: 20_000_000
    losses: {2021: 40_000_000}
  figures: {base: 200_000_000, special_limit: 80_000_000, general_limit: 15_000_000, excess: 5_000_000}

- case: what was carried forward goes first, and what is in neither class is disallowed
  statements: {매출액: 900_000_000, 기부금: 10_000_000, 법인세차감전순이익: 90_000_000}
  profile:
    sme: true
    small_family_company: false
    general_donations: 8_000_000
    carried_general_donations: {2014: 9_000_000, 2020: 6_000_000}
  adjustments: [[2_000_000, 기타사외유출], [-6_000_000, 기타], [4_000_000, 기타사외유출]]

- case: a profile that contradicts the books is not computed with
  statements: {매출액: 100_000_000, 기부금: 5_000_000, 법인세차감전순이익: 1_000_000}
  profile: {sme: true, small_family_company: false, general_donations: 6_000_000}
  status: not_checked
  adjustments: []
  needs: exceed
