- case: a sole proprietor owes more than the business owns
  profile: {legal_form: 개인}
  statements:
    부채총계: 100_000_000
    자본총계: -20_000_000
  outcome: violation
  amount: 20_000_000

- case: a company is left to capital_impairment
  profile: {legal_form: 주식회사}
  statements:
    부채총계: 100_000_000
    자본총계: -20_000_000
  outcome: clear
