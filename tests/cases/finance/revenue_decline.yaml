- case: down by 20%
  statements:
    매출액: [80_000_000, 100_000_000]
  outcome: clear

- case: down by over 20%
  statements:
    매출액: [79_000_000, 100_000_000]
  outcome: warning
  amount: 21_000_000
