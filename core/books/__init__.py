"""Reading a client's files into facts that know their source cell."""
