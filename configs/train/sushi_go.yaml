imitation: 0.1
tables: 1024
batch_size: 8192
entropy: [0.06, 0.015]
temperature: 0.3
