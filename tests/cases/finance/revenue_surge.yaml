- case: up by 50%
  statements:
    매출액: [150_000_000, 100_000_000]
  outcome: clear

- case: up by over 50%
  statements:
    매출액: [151_000_000, 100_000_000]
  outcome: warning
  amount: 51_000_000
