imitation: 0.25
temperature: 0.3
