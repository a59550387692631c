- case: the margin fell in both years
  statements:
    매출액: [100_000_000, 100_000_000, 100_000_000]
    영업이익: [4_000_000, 6_000_000, 9_000_000]
  outcome: info
  says: "영업이익률 9.0% → 4.0%"

- case: it rose in both
  statements:
    매출액: [100_000_000, 100_000_000, 100_000_000]
    영업이익: [9_000_000, 6_000_000, 4_000_000]
  outcome: clear

- case: it rose, then fell
  statements:
    매출액: [100_000_000, 100_000_000, 100_000_000]
    영업이익: [4_000_000, 9_000_000, 4_000_000]
  outcome: clear

- case: it stayed
  statements:
    매출액: [100_000_000, 100_000_000, 100_000_000]
    영업이익: [6_000_000, 6_000_000, 6_000_000]
  outcome: clear
