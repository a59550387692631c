- case: a gain on treasury shares is income, although it went to equity
  brought_forward: {보통예금: 900_000_000}
  journal: [{date: 2025-04-01, debit: 보통예금, credit: 자기주식처분이익, amount: 5_000_000}]
  adjustments: [[5_000_000, 기타]]
  pending: []

- case: from balance sheets alone it may be a transfer within equity, and so it waits
  statements:
    부채총계: [0, 0]
    자본금: [100_000_000, 100_000_000]
    자기주식처분이익: [7_000_000, 2_000_000]
    자본총계: [107_000_000, 102_000_000]
    법인세차감전순이익: [1_000_000, 1_000_000]
  pending: [[5_000_000, 기타]]
