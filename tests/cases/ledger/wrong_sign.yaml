- case: a receipt and a payment with no invoice are flagged, and one that is five days early is not
  journal:
    - {date: 2025-06-04, debit: 보통예금, credit: 외상매출금, amount: 5_000_000, party: 바}
    - {date: 2025-07-02, debit: 외상매입금, credit: 보통예금, amount: 3_000_000, party: 아}
    - {date: 2025-05-02, debit: 보통예금, credit: 외상매출금, amount: 1_000_000, party: 사}
    - {date: 2025-05-07, debit: 외상매출금, credit: 용역매출, amount: 1_000_000, party: 사}
  outcome: warning
  flags:
    - {amount: 5_000_000, label: 108 외상매출금 · 바, net: -5_000_000}
    - {amount: 3_000_000, label: 251 외상매입금 · 아, net: 3_000_000}

- case: an opening balance that names nobody may be this customer's
  journal:
    - {date: 2025-01-01, debit: 외상매출금, credit: 자본금, amount: 8_000_000, memo: 전기이월}
    - {date: 2025-02-04, debit: 보통예금, credit: 외상매출금, amount: 5_000_000, party: 바}
  outcome: clear
  note: ₩8.0 million name no counterparty

- case: but a receipt beyond all of it is flagged
  journal:
    - {date: 2025-01-01, debit: 외상매출금, credit: 자본금, amount: 8_000_000, memo: 전기이월}
    - {date: 2025-02-04, debit: 보통예금, credit: 외상매출금, amount: 9_000_000, party: 바}
  outcome: info
  flags:
    - {amount: 1_000_000}
  note: name no counterparty

- case: the books have no opening balances
  without: {memo: 전기이월}
  journal:
    - {date: 2025-03-05, debit: 소모품비, credit: 현금, amount: 1_000_000}
  outcome: not checked
  needs: needs opening balances
