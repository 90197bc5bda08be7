"""Read who is to be enrolled, from folders of photos or from a spreadsheet."""
