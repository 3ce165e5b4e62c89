"""Games between a person and agents, in a terminal, a browser or a notebook, and looking back at them."""
