- case: 40 points faster than revenue
  statements:
    재고자산: [15_000_000, 10_000_000]
    매출액: [110_000_000, 100_000_000]
  outcome: warning
  amount: 5_000_000

- case: a tiny balance that doubles
  statements:
    재고자산: [200_000, 100_000]
    매출액: [110_000_000, 100_000_000]
  outcome: clear
