"""What every layer shares: facts, questions, the reply format, rows and their ids."""
