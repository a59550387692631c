"""One package for each page of the window. No page imports another, or the shell."""
