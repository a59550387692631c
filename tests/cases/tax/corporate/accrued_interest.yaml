- case: interest that is accrued and not received
  brought_forward: {보통예금: 900_000_000}
  journal: [{date: 2025-04-01, debit: 미수수익, credit: 이자수익, amount: 3_000_000}]
  pending: [[-3_000_000, 유보]]
