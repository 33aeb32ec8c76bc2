"""Usage: training.py MODEL BATCHES fp32|bf16. One thread; the first batch warms up and is not timed."""
import json
import sys
import time

import torch
import torch.nn.functional as F
from mhqg import BOUNDARY, Model, pad, source_tensors

torch.set_num_threads(1)
directory, batches_path, precision = sys.argv[1:]
model = Model(directory)
with open(batches_path) as file:
    batches = [(source_tensors(batch), pad(batch, "target", -100)) for batch in json.load(file)]
optimizer = torch.optim.Adam([w.requires_grad_() for w in model.w.values()], 1e-5, (0.9, 0.998), 1e-9, fused=True)


def loss_of(source, target, smoothing):
    previous = F.pad(target[:, :-1], (1, 0), value=BOUNDARY).clamp(min=0)
    with torch.autocast("cpu", torch.bfloat16, enabled=precision == "bf16"):
        logits = model.decode(previous, source[2], model.encode(*source), source[3])
        return F.cross_entropy(logits.flatten(0, 1), target.flatten(), label_smoothing=smoothing)


def learn(source, target):
    optimizer.zero_grad()
    loss_of(source, target, model.settings["labelSmoothing"]).backward()
    optimizer.step()


with torch.no_grad():
    first_loss = float(loss_of(*batches[0], 0))
model.dropout = model.settings["dropout"]
learn(*batches[0])
started, cpu_started = time.perf_counter(), time.process_time()
for batch in batches[1:]:
    learn(*batch)
print(json.dumps({"seconds": time.perf_counter() - started, "cpuSeconds": time.process_time() - cpu_started, "loss": first_loss}))
