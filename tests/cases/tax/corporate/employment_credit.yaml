- case: two young staff and one other are added in the capital region
  statements: {법인세차감전순이익: 900_000_000}
  profile: {sme: true, small_family_company: false, region: capital}
  variants:
    - year: 2025
      profile: {staff: [{year: 2024, total: 10, young: 0}, {year: 2025, total: 13, young: 2}]}
      bridge: {employment_credit: -37_500_000, rural_tax: 7_500_000}
    - year: 2026
      profile: {staff: [{year: 2025, total: 10, young: 0}, {year: 2026, total: 13, young: 2}]}
      bridge: {employment_credit: -18_000_000, rural_tax: 3_600_000}
  cites: [조세특례제한법 제29조의8]

- case: a fall in staff ends the old credit, and warns of the clawback
  statements: {법인세차감전순이익: 900_000_000}
  profile:
    sme: true
    region: other
    staff: [{year: 2023, total: 10, young: 0}, {year: 2024, total: 14, young: 0}, {year: 2025, total: 13, young: 0}]
  figures: {}
  says: [clawback]
