- case: a profit
  statements:
    매출액: 5_000_000
    당기순이익: 1_000_000
  outcome: clear

- case: a loss, printed as a positive 당기순손실
  statements:
    매출액: 5_000_000
    당기순손실: 1_000_000
  outcome: warning
  amount: 1_000_000
