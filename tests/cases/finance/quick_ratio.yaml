- case: 70% is within the threshold
  statements:
    유동자산: 100_000_000
    재고자산: 30_000_000
    유동부채: 100_000_000
  outcome: clear

- case: under 70% is a warning
  statements:
    유동자산: 100_000_000
    재고자산: 31_000_000
    유동부채: 100_000_000
  outcome: warning
  says: 당좌비율이 69.0%로 기준(70%)에 못 미칩니다
  stake: 1_000_000
