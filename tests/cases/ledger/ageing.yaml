- case: a receipt settles the oldest debt first
  journal:
    - {date: 2025-01-01, debit: 외상매출금, credit: 자본금, amount: 9_000_000, party: 바, memo: 전기이월}
    - {date: 2025-01-01, debit: 외상매출금, credit: 자본금, amount: 2_000_000, memo: 전기이월}
    - {date: 2025-02-04, debit: 외상매출금, credit: 용역매출, amount: 10_000_000, party: 바}
    - {date: 2025-08-04, debit: 외상매출금, credit: 용역매출, amount: 10_000_000, party: 바}
    - {date: 2025-12-04, debit: 외상매출금, credit: 용역매출, amount: 10_000_000, party: 바}
    - {date: 2025-09-04, debit: 보통예금, credit: 외상매출금, amount: 5_000_000, party: 바}
  outcome: info
  flags:
    - {amount: 14_000_000}
  aged:
    - {party: 바, balance: 34_000_000, current: 10_000_000, over_90: 10_000_000, over_180: 10_000_000, brought_forward: 4_000_000}
    - {balance: 2_000_000}
  note: ₩2.0 million name no customer

- case: a debt of five months
  journal:
    - {date: 2025-08-04, debit: 외상매출금, credit: 용역매출, amount: 10_000_000, party: 바}
  outcome: clear

- case: the books have no opening balances
  without: {memo: 전기이월}
  journal:
    - {date: 2025-03-05, debit: 소모품비, credit: 현금, amount: 1_000_000}
  outcome: not checked
  needs: needs opening balances
