- case: 100% is within the threshold
  statements:
    유동자산: 100_000_000
    유동부채: 100_000_000
  outcome: clear

- case: 50% is a warning
  statements:
    유동자산: 50_000_000
    유동부채: 100_000_000
  outcome: warning
  stake: 50_000_000

- case: under 50% is a violation
  statements:
    유동자산: 49_000_000
    유동부채: 100_000_000
  outcome: violation

- case: the balance sheet gives no current assets
  statements:
    자산총계: 300_000_000
    부채총계: 100_000_000
    자본총계: 200_000_000
  outcome: not checked
  needs: needs Current assets
