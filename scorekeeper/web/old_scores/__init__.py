"""Old scores: paper sheets and spreadsheets."""
