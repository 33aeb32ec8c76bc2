"""Usage: skipgram.py train TEXT VECTORS EPOCHS THREADS | judge VECTORS..."""
import sys

from gensim.models import KeyedVectors, Word2Vec

if sys.argv[1] == "train":
    text, output, epochs, threads = sys.argv[2:]
    # corpus_file is gensim's quickest way to read.
    model = Word2Vec(corpus_file=text, sg=1, vector_size=100, epochs=int(epochs), workers=int(threads))
    model.wv.save_word2vec_format(output, binary=True)
else:
    from gensim.test.utils import datapath

    for path in sys.argv[2:]:
        vectors = KeyedVectors.load_word2vec_format(path, binary=True)
        scores = [vectors.evaluate_word_pairs(datapath(name))[1][0] for name in ("wordsim353.tsv", "simlex999.txt")]
        scores.append(vectors.evaluate_word_analogies(datapath("questions-words.txt"))[0])
        print(" / ".join(f"{score:.3f}" for score in scores))
