imitation: 0.1
batch_size: 2048
learning_rate: [0.008, 0.0001]
weight_decay: 0.1
entropy: [0.1, 0.03]
lead_reward: [0.15, 0.0]
value_weight: 3
temperature: 0.3
