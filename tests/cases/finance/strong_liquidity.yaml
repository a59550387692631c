- case: 200%
  statements:
    유동자산: 200_000_000
    유동부채: 100_000_000
  outcome: strength

- case: under 200%
  statements:
    유동자산: 199_000_000
    유동부채: 100_000_000
  outcome: clear
