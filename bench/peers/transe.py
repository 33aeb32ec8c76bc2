"""Usage: transe.py DIRECTORY CPU_SECONDS. Trains whole epochs until the time is spent, with Querist's width, norm and loss."""
import json
import sys
import time

import numpy
import torch
from pykeen.evaluation import RankBasedEvaluator
from pykeen.losses import CrossEntropyLoss
from pykeen.models import TransE
from pykeen.training import SLCWATrainingLoop
from pykeen.triples import CoreTriplesFactory

# Ranking all test facts would take longer than the training.
RANKED_FACTS = 1500

torch.set_num_threads(1)
train, valid, test = (
    torch.from_numpy(numpy.loadtxt(f"{sys.argv[1]}/{split}2id.txt.gz", skiprows=1, dtype=numpy.int64)[:, [0, 2, 1]])
    for split in ("train", "valid", "test")
)
everything = torch.cat([train, valid, test])
factory = CoreTriplesFactory.create(train, int(everything[:, [0, 2]].max()) + 1, int(everything[:, 1].max()) + 1)
model = TransE(triples_factory=factory, embedding_dim=100, scoring_fct_norm=1, loss=CrossEntropyLoss(), random_seed=1)
loop = SLCWATrainingLoop(
    model=model,
    triples_factory=factory,
    optimizer=torch.optim.Adam(model.parameters(), lr=0.005),
    negative_sampler_kwargs={"num_negs_per_pos": 32},
    automatic_memory_optimization=False,
)
started, epochs = time.process_time(), 0
while time.process_time() - started < float(sys.argv[2]):
    epochs += 1
    loop.train(factory, num_epochs=epochs, batch_size=1024, continue_training=epochs > 1, use_tqdm=False)
seconds = time.process_time() - started

sample = test[torch.randperm(len(test), generator=torch.Generator().manual_seed(1))[:RANKED_FACTS]]
ranks = RankBasedEvaluator().evaluate(model, sample, batch_size=4, additional_filter_triples=[everything], use_tqdm=False)
print(json.dumps({"epochs": epochs, "seconds": seconds, "facts": RANKED_FACTS, "mrr": ranks.get_metric("mrr")}))
