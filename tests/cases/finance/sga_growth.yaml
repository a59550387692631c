- case: 5 points faster than revenue
  statements:
    매출액: [110_000_000, 100_000_000]
    판매비와관리비: [23_000_000, 20_000_000]
  outcome: clear

- case: 10 points faster than revenue
  statements:
    매출액: [110_000_000, 100_000_000]
    판매비와관리비: [24_000_000, 20_000_000]
  outcome: warning
  amount: 4_000_000
