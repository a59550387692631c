- case: a repair of six million may be capital, and one a won below is not
  brought_forward: {보통예금: 900_000_000}
  variants:
    - {journal: [{date: 2025-04-01, debit: 수선비, credit: 보통예금, amount: 6_000_000}], pending: [[6_000_000, 유보]]}
    - {journal: [{date: 2025-04-01, debit: 수선비, credit: 보통예금, amount: 5_999_999}], pending: [], status: absent}
