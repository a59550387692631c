- case: 60% of revenue
  statements:
    매출액: 100_000_000
    급여: 50_000_000
    퇴직급여: 10_000_000
  outcome: clear

- case: over 60% of revenue, with severance pay
  statements:
    매출액: 100_000_000
    급여: 50_000_000
    퇴직급여: 11_000_000
  outcome: warning
  stake: 61_000_000
