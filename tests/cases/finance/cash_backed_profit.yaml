- case: cash flow equals the profit
  statements:
    당기순이익: 5_000_000
    영업활동현금흐름: 5_000_000
  outcome: strength

- case: cash flow falls short of the profit
  statements:
    당기순이익: 5_000_000
    영업활동현금흐름: 4_000_000
  outcome: clear
