"""The law library: statutes, the firm's documents and our guidance notes, and their search."""
