- case: a machine with no depreciation, and one with some
  brought_forward: {보통예금: 900_000_000, 기계장치: 50_000_000}
  variants:
    - {journal: [], needs: fixed asset register, figures: {depreciable_assets: 50_000_000}}
    - {journal: [{date: 2025-12-31, debit: 감가상각비, credit: 감가상각누계액, amount: 5_000_000}], status: absent}
