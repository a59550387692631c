- case: under 100%
  statements:
    부채총계: 99_000_000
    자본총계: 100_000_000
  outcome: strength

- case: 100%
  statements:
    부채총계: 100_000_000
    자본총계: 100_000_000
  outcome: clear
