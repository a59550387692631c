- case: 100% is within the threshold
  statements:
    유동자산: 100_000_000
    유동부채: 100_000_000
  outcome: clear

- case: 50% is a warning
  statements:
    유동자산: 50_000_000
    유동부채: 100_000_000
  outcome: warning

- case: under 50% is a violation
  statements:
    유동자산: 49_000_000
    유동부채: 100_000_000
  outcome: violation
