- case: equity equals the capital stock
  statements:
    자본금: 500_000_000
    자본총계: 500_000_000
  outcome: clear

- case: equity below the capital stock
  statements:
    자본금: 500_000_000
    자본총계: 200_000_000
  outcome: warning
  amount: 300_000_000

- case: no equity is left
  statements:
    자본금: 500_000_000
    자본총계: 0
  outcome: violation
  amount: 500_000_000

- case: a sole proprietor has no capital stock to impair
  profile: {legal_form: 개인}
  statements:
    자본금: 500_000_000
    자본총계: 200_000_000
  outcome: clear
