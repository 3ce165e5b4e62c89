imitation: 0.1
tables: 1024
entropy: [0.06, 0.015]
lead_reward: [0.1, 0.0]
temperature: 0.3
