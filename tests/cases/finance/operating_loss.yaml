- case: breaking even is no loss
  statements:
    매출액: 5_000_000
    영업이익: 0
  outcome: clear

- case: any loss is a warning
  statements:
    영업이익: -1_000_000
  outcome: warning
  amount: 1_000_000
