"""Character files, spreadsheets and recaps: what comes in and what goes out."""
