"""Loads N-Triples into pyoxigraph and answers one query a line."""
import sys

from pyoxigraph import QueryBoolean, RdfFormat, Store

store = Store()
store.bulk_load(path=sys.argv[1], format=RdfFormat.N_TRIPLES)
answers = 0
with open(sys.argv[2], encoding="utf-8") as queries:
    for query in queries:
        result = store.query(query)
        answers += 1 if isinstance(result, QueryBoolean) else len([row[0].value for row in result])
print(answers)
