"""From files to books: identify, extract, and tie out."""
