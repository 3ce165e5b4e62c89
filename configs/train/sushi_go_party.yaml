imitation: 0.25
entropy: [0.03, 0.01]
lead_reward: [0.05, 0.0]
temperature: 0.3
