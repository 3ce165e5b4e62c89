imitation: 0.25
entropy: [0.03, 0.01]
temperature: 0.3
