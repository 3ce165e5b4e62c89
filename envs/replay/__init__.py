"""A recorded game as one self-contained web page."""
