imitation: 0.15
tables: 1024
batch_size: 8192
entropy: [0.03, 0.015]
lead_reward: [0.03, 0.0]
temperature: 0.5
