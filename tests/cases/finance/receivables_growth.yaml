- case: 10 points faster than revenue
  statements:
    매출채권: [12_000_000, 10_000_000]
    매출액: [110_000_000, 100_000_000]
  outcome: clear

- case: 40 points faster than revenue
  statements:
    매출채권: [15_000_000, 10_000_000]
    매출액: [110_000_000, 100_000_000]
  outcome: warning
  amount: 5_000_000
