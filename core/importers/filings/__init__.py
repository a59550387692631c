"""Statements as they are filed and published: DART downloads, XBRL, reports, PDFs and RDF."""
