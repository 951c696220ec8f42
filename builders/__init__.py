"""One generator module per domain. Each defines `DOMAIN`."""
