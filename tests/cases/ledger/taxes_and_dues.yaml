- case: a late charge on social insurance
  journal:
    - {date: 2025-03-05, debit: 세금과공과, credit: 보통예금, amount: 120_000, memo: 산재보험료 연체료}
  dues: {deductible: 120_000}
  outcome: clear

- case: taxes on income
  journal:
    - {date: 2025-03-05, debit: 세금과공과, credit: 보통예금, amount: 120_000, memo: 법인세분 지방소득세 및 농특세}
  dues: {disallowed: 120_000}
  outcome: info
  flags:
    - {amount: 120_000, signals: [disallowed]}

- case: acquisition tax belongs in the asset's cost
  journal:
    - {date: 2025-03-05, debit: 세금과공과, credit: 보통예금, amount: 120_000, memo: 차량 취득세 및 농특세}
  dues: {capital: 120_000}
  outcome: info
  flags:
    - {amount: 120_000, signals: [capital]}

- case: so does a development charge
  journal:
    - {date: 2025-03-05, debit: 세금과공과, credit: 보통예금, amount: 120_000, memo: 토지에 대한 개발부담금}
  dues: {capital: 120_000}
  outcome: info
  flags:
    - {amount: 120_000, signals: [capital]}

- case: property tax
  journal:
    - {date: 2025-03-05, debit: 세금과공과, credit: 보통예금, amount: 120_000, memo: 재산세}
  dues: {deductible: 120_000}
  outcome: clear

- case: VAT on deemed rent
  journal:
    - {date: 2025-03-05, debit: 세금과공과, credit: 보통예금, amount: 120_000, memo: 간주임대료 부가세}
  dues: {deductible: 120_000}
  outcome: clear

- case: a trivial amount that the memo does not explain
  journal:
    - {date: 2025-03-05, debit: 세금과공과, credit: 보통예금, amount: 120_000, memo: 구청 납부}
  dues: {unclear: 120_000}
  outcome: clear

- case: the journal has no memos
  has_memos: false
  journal:
    - {date: 2025-03-05, debit: 복리후생비, credit: 보통예금, amount: 1_000_000}
  outcome: not checked
  needs: needs a journal with memos (적요)
