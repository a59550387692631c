- case: the provision is added back and the deposits are deducted, once confirmed
  statements:
    비유동자산: [300_000_000, 300_000_000]
    퇴직연금운용자산: [80_000_000, 50_000_000]
    자산총계: [300_000_000, 300_000_000]
    퇴직급여충당부채: [100_000_000, 60_000_000]
    법인세차감전순이익: [100_000_000, 100_000_000]
  variants:
    - {pending: [[40_000_000, 유보], [-30_000_000, 유보]]}
    - {profile: {retirement_obligation: 70_000_000}, pending: [[40_000_000, 유보], [-20_000_000, 유보]]}

- case: one balance sheet shows no change
  statements: {비유동자산: 300_000_000, 퇴직연금운용자산: 80_000_000}
  needs: last year's balance sheet
