import { InputError, type Lexicon } from '../../../common/index.ts';
import type { SchemaAnnotator } from '../../annotator.ts';
import { formatErrors, validateReply } from './validation.ts';

export const REPLY_ANNOTATOR_NAME = 'reply';

/** Annotates from a reply that the user has saved. `isSample` allows a reply none of whose entries apply. */
export function createReplyAnnotator(reply: Lexicon, isSample = false): SchemaAnnotator {
  return {
    name: REPLY_ANNOTATOR_NAME,
    source: 'llm',
    annotate(summary, { onNote }) {
      const { annotations, errors } = validateReply(reply, summary);
      if (!isSample && errors.length && !Object.keys({ ...annotations.tables, ...annotations.predicates }).length)
        throw new InputError(`No entry of the model's reply fits this source. The first error: ${errors[0]}.`);
      if (errors.length && !isSample) onNote?.(formatErrors(errors));
      return { ...annotations, lang: reply.lang };
    },
  };
}
