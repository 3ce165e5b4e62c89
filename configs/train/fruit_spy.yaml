layers: [288, 144]  # multiples of 6, for the turns of the ring
imitation: 0.05
tables: 1024
entropy: [0.03, 0.01]
heuristic_share: 0.25
temperature: 0.3
