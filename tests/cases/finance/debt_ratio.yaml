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

- case: over 400% is a violation
  statements:
    부채총계: 400_001_000
    자본총계: 100_000_000
  outcome: violation
