- case: a loss, and operations use cash
  statements:
    당기순이익: -5_000_000
    영업활동현금흐름: -1_000_000
  outcome: warning
  amount: 1_000_000

- case: a loss, but operations bring in cash
  statements:
    당기순이익: -5_000_000
    영업활동현금흐름: 1_000_000
  outcome: clear
