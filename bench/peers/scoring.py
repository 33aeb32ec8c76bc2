"""Usage: scoring.py time QUESTIONS EXAMPLES ROUNDS | score QUESTIONS EXAMPLES"""
import gzip
import json
import os
import re
import sys
import time

from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.rouge.rouge import Rouge

mode, questions_path, examples_path = sys.argv[1:4]
questions = open(questions_path, encoding="utf8").read().splitlines()
opener = gzip.open if examples_path.endswith(".gz") else open
targets = [json.loads(line)["outSeq"] for line in opener(examples_path, "rt", encoding="utf8")]


def prepared(lines):
    return {i: [" ".join(re.findall(r"\w+|[^\w\s]+", line.lower()))] for i, line in enumerate(lines)}


def bleu_and_rouge():
    references, hypotheses = prepared(targets), prepared(questions)
    return {
        "bleu4": 100 * Bleu(4).compute_score(references, hypotheses, verbose=0)[0][3],
        "rougeL": 100 * Rouge().compute_score(references, hypotheses)[0],
    }


if mode == "time":
    rounds = []
    for _ in range(int(sys.argv[4])):
        started = time.process_time()
        bleu_and_rouge()
        rounds.append(time.process_time() - started)
    print(json.dumps(rounds))
else:
    from nltk.translate.gleu_score import corpus_gleu
    from pycocoevalcap.meteor import meteor

    references, hypotheses = prepared(targets), prepared(questions)
    scores = bleu_and_rouge()
    scores["meteor"] = 100 * meteor.Meteor().compute_score(references, hypotheses)[0]
    scores["gleu"] = 100 * corpus_gleu([[r.split()] for [r] in references.values()], [h.split() for [h] in hypotheses.values()])
    print(json.dumps({**scores, "jar": os.path.join(os.path.dirname(meteor.__file__), meteor.METEOR_JAR)}))
