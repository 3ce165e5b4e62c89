"""What the command line must know of playing, without waiting for the rest to load."""

HINT_SIMULATIONS = 5000
REVIEW_WORLDS = 256
