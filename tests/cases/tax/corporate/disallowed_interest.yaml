- case: the share of the interest that the advances tie up
  brought_forward: {보통예금: 900_000_000, 가지급금: 100_000_000, 단기차입금: -500_000_000}
  journal:
    - {date: 2025-07-01, debit: 보통예금, credit: 가지급금, amount: 40_000_000}
    - {date: 2025-12-31, debit: 이자비용, credit: 보통예금, amount: 25_000_000}
  profile: {sme: true, small_family_company: false, loan_rate: overdraft, non_business_assets: 0}
  status: computed
  adjustments: [[3_991_780, 기타사외유출]]

- case: no advances and no idle assets
  statements: {부채총계: 500_000_000, 단기차입금: 500_000_000, 이자비용: 25_000_000, 법인세차감전순이익: 1_000_000}
  status: absent
