layers: [144, 144]  # multiples of 6, for the turns of the ring
imitation: 0.05
tables: 1024
lead_reward: [0.05, 0.0]
heuristic_share: 0.25
temperature: 0.3
