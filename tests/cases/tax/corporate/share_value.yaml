- case: the floor of 80% of net assets
  statements:
    자본총계: [500_000_000, 470_000_000, 446_000_000]
    매출액: [900_000_000, 900_000_000, 900_000_000]
    당기순이익: [30_000_000, 24_000_000, 12_000_000]
  profile: {sme: true, small_family_company: false, shares: 10_000}
  figures: {by_earnings: 25_000, by_assets: 50_000, per_share: 40_000, goodwill: null}

- case: goodwill, the share of property, a young company, and the premium
  statements: {비유동자산: 0, 토지: 0, 자산총계: 1_000_000_000, 자본총계: 500_000_000, 매출액: 9_000_000}
  profile: {sme: false, shares: 10_000, share_earnings: [200_000_000, 200_000_000, 200_000_000]}
  variants:
    - {statements: {비유동자산: 100_000_000, 토지: 100_000_000}, figures: {goodwill: 189_540_000, per_share: 147_581}}
    - {statements: {비유동자산: 500_000_000, 토지: 500_000_000}, figures: {per_share: 121_372}}
    - {statements: {비유동자산: 800_000_000, 토지: 800_000_000}, figures: {assets_only: 50_000, with_premium: 60_000}}
    - {year: 2026, statements: {비유동자산: 800_000_000, 토지: 800_000_000}, figures: {per_share: 110_000}}
    - statements: {비유동자산: 100_000_000, 토지: 100_000_000}
      profile: {founded: 2024-01-01}
      figures: {assets_only: 50_000}
