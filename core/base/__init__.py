"""What every other package is made of: figures, periods, texts, notices and findings."""
