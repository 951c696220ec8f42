"""Card templates, and the text that describes each domain."""
