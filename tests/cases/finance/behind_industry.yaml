- case: a manufacturer with far more debt than its industry
  profile: {industry: C}
  statements:
    부채총계: 190_000_000
    자본총계: 100_000_000
  outcome: info
  others: []

- case: such debt is usual in real estate
  profile: {industry: L}
  statements:
    부채총계: 190_000_000
    자본총계: 100_000_000
  outcome: clear
  others: []

- case: a gap to all industries together is no finding
  profile: {industry: J}
  statements:
    부채총계: 190_000_000
    자본총계: 100_000_000
  outcome: clear
  others: []
