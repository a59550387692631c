- case: equity below the capital stock, in any year
  statements: {자본금: 500_000_000, 자본총계: 200_000_000}
  variants: [{year: 2025}, {year: 2019}]
  figures: {rate: 60}
  says: [partly]
  cites: []
