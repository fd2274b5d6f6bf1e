"""The table: the page that a browser keeps, and all that its scripts ask of the laptop."""
