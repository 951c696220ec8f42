"""A score in words, tables and plots, for people: the terminal, the HTML page and the paper table."""
