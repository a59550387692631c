- case: profit just covers the interest
  statements:
    영업이익: 10_000_000
    이자비용: 10_000_000
  outcome: clear

- case: profit falls short of the interest
  statements:
    영업이익: 9_000_000
    이자비용: 10_000_000
  outcome: warning
  stake: 1_000_000
  amount: 10_000_000
