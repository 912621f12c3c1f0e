"""From what the user asked for to exactly what will be fetched and built."""
