"""Rule cards, score sheets and the record book, as HTML and as PDF."""
