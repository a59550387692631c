- case: profit falls with revenue
  statements:
    매출액: [90_000_000, 100_000_000]
    영업이익: [5_000_000, 9_000_000]
  outcome: clear

- case: profit falls while revenue rises
  statements:
    매출액: [110_000_000, 100_000_000]
    영업이익: [5_000_000, 9_000_000]
  outcome: warning
  amount: 4_000_000
