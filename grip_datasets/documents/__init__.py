"""What people read: cards, contact sheets, pages and tables."""
