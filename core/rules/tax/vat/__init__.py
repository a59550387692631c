"""부가가치세. It is not computed: the returns are checked against revenue, and their deadlines are given."""
