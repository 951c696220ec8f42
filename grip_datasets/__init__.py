"""GRIP: a visual reasoning benchmark whose every answer is recovered from its picture."""
