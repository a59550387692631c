- case: a profit, while operations use cash
  statements:
    당기순이익: 5_000_000
    영업활동현금흐름: -1_000_000
  outcome: warning
  amount: 1_000_000

- case: a loss is left to cash_burn
  statements:
    당기순이익: -5_000_000
    영업활동현금흐름: -1_000_000
  outcome: clear
