- case: revenue up by 5%, with a higher profit
  statements:
    매출액: [105_000_000, 100_000_000]
    영업이익: [6_000_000, 5_000_000]
  outcome: strength

- case: revenue up by 4%
  statements:
    매출액: [104_000_000, 100_000_000]
    영업이익: [6_000_000, 5_000_000]
  outcome: clear

- case: a smaller loss is no profit
  statements:
    매출액: [110_000_000, 100_000_000]
    영업이익: [-1_000_000, -5_000_000]
  outcome: clear
