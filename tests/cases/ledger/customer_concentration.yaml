- case: one customer with over 30% of sales
  journal:
    - {date: 2025-03-05, debit: 보통예금, credit: 용역매출, amount: 700_123_000, party: 바}
  outcome: info
  flags:
    - {amount: 700_123_000, detail: "41.3% of sales", net: -700_123_000}

- case: card sales are no one customer
  journal:
    - {date: 2025-03-05, debit: 보통예금, credit: 용역매출, amount: 700_123_000, party: 샘플카드}
  outcome: clear
