- case: a traffic fine among sundry losses
  journal:
    - {date: 2025-03-05, debit: 잡손실, credit: 보통예금, amount: 120_000, memo: 도로교통범칙금}
  dues: {disallowed: 120_000}
  outcome: info
  flags:
    - {amount: 120_000, signals: [disallowed]}

- case: a parking fine among fees
  journal:
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 120_000, memo: 주차 위반}
  dues: {disallowed: 120_000}
  outcome: info
  flags:
    - {amount: 120_000, signals: [disallowed]}

- case: 글로벌금융 holds 벌금 only by chance
  journal:
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 120_000, memo: 글로벌금융 송금}
  dues: {}
  outcome: clear

- case: 통과료 is no 과료
  journal:
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 120_000, memo: 터널 통과료}
  dues: {}
  outcome: clear

- case: a firm's name that holds 가산세
  journal:
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 120_000, memo: 가산세무법인 기장료}
  dues: {}
  outcome: clear

- case: a utility's late charge is contractual
  journal:
    - {date: 2025-03-05, debit: 잡손실, credit: 보통예금, amount: 120_000, memo: 전기요금 연체가산금}
  dues: {}
  outcome: clear

- case: 법인세등 is added back whole
  journal:
    - {date: 2025-03-05, debit: 법인세등, credit: 보통예금, amount: 120_000, memo: 법인세 가산세}
  dues: {}
  outcome: clear

- case: a surcharge on social insurance
  journal:
    - {date: 2025-03-05, debit: 세금과공과, credit: 보통예금, amount: 120_000, memo: 산재보험료 가산금}
  dues: {disallowed: 120_000}
  outcome: info
  flags:
    - {amount: 120_000, signals: [disallowed]}

- case: a levy for a breach
  journal:
    - {date: 2025-03-05, debit: 세금과공과, credit: 보통예금, amount: 120_000, memo: 폐수배출부담금}
  dues: {disallowed: 120_000}
  outcome: info
  flags:
    - {amount: 120_000, signals: [disallowed]}

- case: the disability levy, from 2025
  journal:
    - {date: 2025-03-05, debit: 세금과공과, credit: 보통예금, amount: 120_000, memo: 장애인고용부담금}
  dues: {disallowed: 120_000}
  outcome: info
  flags:
    - {amount: 120_000, signals: [disallowed]}

- case: a sole proprietor is cited the income tax act
  profile: {legal_form: 개인}
  journal:
    - {date: 2025-03-05, debit: 잡손실, credit: 보통예금, amount: 70_000, memo: 과태료}
  outcome: info
  flags:
    - {amount: 70_000}
  cites: [소득세법 제33조]

- case: the journal has no memos
  has_memos: false
  journal:
    - {date: 2025-03-05, debit: 복리후생비, credit: 보통예금, amount: 1_000_000}
  outcome: not checked
  needs: needs a journal with memos (적요)
