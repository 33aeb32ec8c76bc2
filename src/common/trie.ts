/** A node of a trie whose edges are any values. It caches by a sequence of keys without building a string. */
export class TrieNode<Value> {
  value?: Value;
  private children?: Map<unknown, TrieNode<Value>>;

  getChild(key: unknown): TrieNode<Value> {
    this.children ??= new Map();
    return this.children.get(key) ?? this.children.getOrInsert(key, new TrieNode());
  }
}
