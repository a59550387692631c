- case: they are deducted down to the minimum tax, and bear 농어촌특별세
  statements: {법인세차감전순이익: 100_000_000}
  profile: {sme: true, small_family_company: false, carried_credits: 5_000_000}
  bridge: {tax: 9_000_000, minimum_tax: 7_000_000, reliefs: 2_000_000, rural_tax: 400_000}

- case: they do not show that the company is an SME
  statements: {법인세차감전순이익: 1_000_000_000}
  profile: {industry: K64, carried_credits: 5_000_000}
  bridge: {minimum_tax: 100_000_000}
