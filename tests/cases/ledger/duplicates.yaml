- case: booked twice
  journal:
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 770_000, party: 시험원, memo: 검사료}
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 770_000, party: 시험원, memo: 검사료}
  outcome: info
  flags:
    - {amount: 770_000}

- case: booked three times
  journal:
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 770_000, party: 시험원, memo: 검사료}
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 770_000, party: 시험원, memo: 검사료}
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 770_000, party: 시험원, memo: 검사료}
  outcome: info
  flags:
    - {amount: 1_540_000}

- case: twice, with the lines in another order
  journal:
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 770_000, party: 시험원, memo: 검사료}
    - {date: 2025-03-05, lines: [{보통예금: -770_000}, {지급수수료: 770_000}], party: 시험원, memo: 검사료}
  outcome: info
  flags:
    - {amount: 770_000}

- case: again two days later
  journal:
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 770_000, party: 시험원, memo: 검사료}
    - {date: 2025-03-07, debit: 지급수수료, credit: 보통예금, amount: 770_000, party: 시험원, memo: 검사료}
  outcome: info
  flags:
    - {amount: 770_000}

- case: one voucher whose lines all stand twice
  journal:
    - {date: 2025-03-05, lines: [{지급수수료: 770_000}, {보통예금: -770_000}, {지급수수료: 770_000}, {보통예금: -770_000}], party: 시험원}
  outcome: info
  flags:
    - {amount: 770_000}

- case: again a month later
  journal:
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 770_000, party: 시험원, memo: 검사료}
    - {date: 2025-04-07, debit: 지급수수료, credit: 보통예금, amount: 770_000, party: 시험원, memo: 검사료}
  outcome: clear

- case: another counterparty
  journal:
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 770_000, party: 시험원, memo: 검사료}
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 770_000, party: 연구소, memo: 검사료}
  outcome: clear

- case: another memo
  journal:
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 770_000, party: 시험원, memo: 검사료}
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 770_000, party: 시험원, memo: 전월분 검사료}
  outcome: clear

- case: the copy was reversed
  journal:
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 770_000, party: 시험원, memo: 검사료}
    - {date: 2025-03-05, debit: 지급수수료, credit: 보통예금, amount: 770_000, party: 시험원, memo: 검사료}
    - {date: 2025-03-20, debit: 보통예금, credit: 지급수수료, amount: 770_000, party: 시험원, memo: 취소}
  outcome: clear

- case: twice in every month is a habit
  journal:
    - {date: 2025-01-07, debit: 지급수수료, credit: 보통예금, amount: 50_000, times: 2}
    - {date: 2025-02-07, debit: 지급수수료, credit: 보통예금, amount: 50_000, times: 2}
    - {date: 2025-03-07, debit: 지급수수료, credit: 보통예금, amount: 50_000, times: 2}
    - {date: 2025-04-07, debit: 지급수수료, credit: 보통예금, amount: 50_000, times: 2}
    - {date: 2025-05-07, debit: 지급수수료, credit: 보통예금, amount: 50_000, times: 2}
    - {date: 2025-06-07, debit: 지급수수료, credit: 보통예금, amount: 50_000, times: 2}
    - {date: 2025-07-07, debit: 지급수수료, credit: 보통예금, amount: 50_000, times: 2}
    - {date: 2025-08-07, debit: 지급수수료, credit: 보통예금, amount: 50_000, times: 2}
  outcome: clear
