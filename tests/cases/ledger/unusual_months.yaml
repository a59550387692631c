- case: a large purchase in September, and no rent in June
  without: {memo: 월세, month: 6}
  journal:
    - {date: 2025-09-03, debit: 소모품비, credit: 보통예금, amount: 8_123_000}
  outcome: info
  flags:
    - {label: 830 소모품비 · 2025-09, net: 8_588_790}
    - {amount: 3_000_000, label: 819 임차료 · 2025-06, signals: [low_month]}

- case: an ordinary year
  outcome: clear
