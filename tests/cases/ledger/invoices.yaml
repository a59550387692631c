- case: purchases by counterparty, over the quarter that the list covers
  journal:
    - {date: 2025-01-20, lines: [{소모품비: 5_000_000}, {부가세대급금: 500_000}, {외상매입금: -5_500_000}], party: (주)맞음}
    - {date: 2025-02-03, lines: [{소모품비: 2_000_000}, {부가세대급금: 200_000}, {외상매입금: -2_200_000}], party: 합산}
    - {date: 2025-02-20, lines: [{소모품비: 2_000_000}, {부가세대급금: 200_000}, {외상매입금: -2_200_000}], party: 합산}
    - {date: 2025-02-05, debit: 소모품비, credit: 보통예금, amount: 1_100_000, party: 불공제}
    - {date: 2025-02-10, lines: [{소모품비: 3_000_000}, {부가세대급금: 300_000}, {외상매입금: -3_300_000}], party: 계산서없음}
    - {date: 2025-09-10, lines: [{소모품비: 3_000_000}, {부가세대급금: 300_000}, {외상매입금: -3_300_000}], party: 다른분기}
  invoices:
    - {direction: purchase, date: 2025-01-31, party: 맞음 주식회사, supply: 5_000_000}
    - {direction: purchase, date: 2025-02-28, party: 합산, supply: 4_000_000}
    - {direction: purchase, date: 2025-02-05, party: 불공제, supply: 1_000_000}
    - {direction: purchase, date: 2025-03-03, party: 장부없음, supply: 700_000}
    - {direction: purchase, date: 2025-03-04, party: 취소, supply: 1_000_000}
    - {direction: purchase, date: 2025-03-05, party: 취소, supply: -1_000_000}
  outcome: warning
  flags:
    - {amount: 3_000_000, label: 매입 · 계산서없음, signals: [not_invoiced], net: 3_000_000}
    - {amount: 700_000, label: 매입 · 장부없음, invoice: 4}
  cites: [부가가치세법 제60조]

- case: sales by month, where no counterparty matches (February's are 83,010,800)
  invoices:
    - {direction: sale, date: 2025-01-31, party: 코드뿐, supply: 83_005_750}
    - {direction: sale, date: 2025-02-28, party: 코드뿐, supply: 90_000_000}
  outcome: warning
  flags:
    - {amount: 6_989_200, label: 매출 · 2025-02}

- case: no list was given
  outcome: not checked
  needs: needs the 홈택스 lists of tax invoices
