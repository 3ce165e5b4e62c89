imitation: 0.25
tables: 1024
learning_rate: [0.008, 0.0001]
weight_decay: 0.1
entropy: [0.06, 0.02]
lead_reward: [0.15, 0.0]
temperature: 0.3
