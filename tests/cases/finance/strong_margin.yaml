- case: a margin of 10%
  statements:
    매출액: 100_000_000
    영업이익: 10_000_000
  outcome: strength

- case: a margin of 9%
  statements:
    매출액: 100_000_000
    영업이익: 9_000_000
  outcome: clear
