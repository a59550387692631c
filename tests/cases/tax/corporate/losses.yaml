- case: the loss of 2015 has expired, and only an SME offsets all of its income
  year: 2026
  statements: {법인세차감전순이익: 300_000_000}
  profile: {losses: {2015: 50_000_000, 2019: 100_000_000, 2021: 250_000_000}}
  variants:
    - {profile: {sme: true}, bridge: {tax_base: 0}, figures: {left: 50_000_000}}
    - {profile: {sme: false}, bridge: {tax_base: 60_000_000}, figures: {left: 110_000_000}}
    - {waits_for: [sme], bridge: {tax_base: 60_000_000}}
