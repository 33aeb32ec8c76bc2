import { type Command, Option } from 'commander';

export function addEmbeddingOptions(command: Command): Command {
  const options = [
    new Option('--encoder <model>', 'a sentence encoder by hub name or directory, such as Xenova/all-MiniLM-L6-v2'),
    new Option('--vectors <file>', 'word vectors in word2vec or GloVe form (default: small English ones)'),
    new Option('--plain-mean', 'give every word the same weight, as the paper does'),
  ];
  for (const option of options) command.addOption(option.helpGroup('Relevance:'));
  return command;
}
