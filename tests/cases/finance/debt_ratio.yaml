- case: 200% is within the threshold
  statements:
    부채총계: 200_000_000
    자본총계: 100_000_000
  outcome: clear

- case: 400% is a warning
  statements:
    부채총계: 400_000_000
    자본총계: 100_000_000
  outcome: warning
  stake: 100_000_000  # the equity that would bring it to 200%

- case: over 400% is a violation
  statements:
    부채총계: 400_001_000
    자본총계: 100_000_000
  outcome: violation

- case: negative equity gives no flattering ratio
  statements:
    부채총계: 100_000_000
    자본총계: -20_000_000
  outcome: not checked
  needs: not meaningful
  others: [capital_impairment]

- case: a bank's deposits are its stock in trade
  profile: {industry: K64}
  statements:
    자산총계: 1_500_000_000
    기타부채: 1_300_000_000
    부채총계: 1_400_000_000
    자본총계: 100_000_000
  outcome: not checked
  needs: do not apply to a bank
