import { createPack, type LanguagePack } from '../pack.ts';
import { englishGrammar } from './grammar.ts';

export const englishPack: LanguagePack = createPack(englishGrammar);
