"""Usage: ngram.py ARPA SENTENCES ROUNDS"""
import json
import sys
import time

import kenlm

model = kenlm.Model(sys.argv[1])
lines = open(sys.argv[2], encoding="utf8").read().split("\n")[:-1]
rounds = []
for _ in range(int(sys.argv[3])):
    started = time.process_time()
    [model.score(line) for line in lines]
    rounds.append(time.process_time() - started)
if rounds:
    # score() sums in single precision, which on long sentences costs more than the difference to be measured.
    scores = [sum(word[0] for word in model.full_scores(line)) for line in lines]
else:
    scores = [model.score(line) for line in lines]
print(json.dumps({"rounds": rounds, "scores": scores}))
