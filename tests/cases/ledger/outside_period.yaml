- case: the year was mistyped
  journal:
    - {date: 2026-07-26, debit: 소모품비, credit: 보통예금, amount: 278_000}
  outcome: warning
  flags:
    - {amount: 278_000, label: 2026-07-26, line_count: 2}

- case: the period's last day
  journal:
    - {date: 2025-12-31, debit: 소모품비, credit: 보통예금, amount: 278_000}
  outcome: clear
