"""The colours that all the pictures share."""

PAPER = "#fffdf8"
PANEL = "#f6f1e6"
RULE = "#ddd4c2"
INK = "#2b2a33"
MUTED = "#6d6860"
WHITE = "#ffffff"
GOLD = "#f2bd3b"

# After Okabe and Ito's colours for colour-blind readers, darkened to carry white numbers.
SEATS = ("#0072b2", "#d55e00", "#008663", "#b5548b", "#9a7400", "#2f8fb8", "#6a51a3", "#555555")
