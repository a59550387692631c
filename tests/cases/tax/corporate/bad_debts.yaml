- case: the write-off rate raises the limit, and advances are not eligible
  statements:
    유동자산: [2_000_000_000, 2_000_000_000]
    매출채권: [900_000_000, 800_000_000]
    대손충당금: [20_000_000, 8_000_000]
    가지급금: [100_000_000, 0]
  profile: {bad_debts_written_off: 12_000_000}
  figures: {experience_rate: 1.5, limit: 13_500_000}
  adjustments: [[6_500_000, 유보]]

- case: without the write-off rate, the excess waits until it is counted
  statements: {유동자산: 2_000_000_000, 매출채권: 900_000_000, 대손충당금: -20_000_000, 매출액: 9_000_000, 법인세차감전순이익: 5_000_000}
  variants:
    - {bridge: {tax_base: 5_000_000}, pending: [[11_000_000, 유보]]}
    - {profile: {counted: {bad_debts: true}}, bridge: {tax_base: 16_000_000}}
