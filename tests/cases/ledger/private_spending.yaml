- case: clothes from a department store
  journal:
    - {date: 2025-03-05, debit: 복리후생비, credit: 보통예금, amount: 900_000, party: 샘플백화점, memo: 의류}
  outcome: info
  flags:
    - {amount: 900_000}

- case: holiday gifts for the staff
  journal:
    - {date: 2025-03-05, debit: 복리후생비, credit: 보통예금, amount: 900_000, party: 샘플백화점, memo: 직원 명절 선물}
  outcome: clear

- case: golf, even for the staff
  journal:
    - {date: 2025-03-05, debit: 복리후생비, credit: 보통예금, amount: 900_000, memo: 직원 골프}
  outcome: info
  flags:
    - {amount: 900_000}

- case: the owner's child's tuition
  journal:
    - {date: 2025-03-05, debit: 복리후생비, credit: 보통예금, amount: 900_000, memo: 대표이사 자녀 학원비}
  outcome: info
  flags:
    - {amount: 900_000}

- case: meals
  journal:
    - {date: 2025-03-05, debit: 복리후생비, credit: 보통예금, amount: 900_000, memo: 식대}
  outcome: clear

- case: a sole proprietor is cited the income tax act
  profile: {legal_form: 개인}
  journal:
    - {date: 2025-03-05, debit: 복리후생비, credit: 보통예금, amount: 1_000_000, memo: 골프}
  outcome: info
  flags:
    - {amount: 1_000_000}
  cites: [소득세법 제33조]

- case: the journal has no memos
  has_memos: false
  journal:
    - {date: 2025-03-05, debit: 복리후생비, credit: 보통예금, amount: 1_000_000}
  outcome: not checked
  needs: needs a journal with memos (적요)
