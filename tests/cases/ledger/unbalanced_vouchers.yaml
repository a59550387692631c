- case: two digits were swapped
  journal:
    - {date: 2025-03-05, lines: [{소모품비: 54_000}, {보통예금: -45_000}]}
  outcome: warning
  flags:
    - {amount: 9_000, net: 9_000}

- case: without voucher numbers, a day is balanced as a whole
  has_voucher_numbers: false
  journal:
    - {date: 2025-03-05, lines: [{소모품비: 54_000}, {보통예금: -45_000}]}
  outcome: warning
  flags:
    - {amount: 9_000, net: 9_000}

- case: an ordinary year
  outcome: clear
