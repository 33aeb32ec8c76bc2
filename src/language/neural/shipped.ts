import { resolvePackagePath } from '../../common/index.ts';

/** The word `shipped` stands for the model in the package; `./shipped` is a directory. */
export function resolveModelDirectory(name = 'shipped'): string {
  return name === 'shipped' ? resolvePackagePath('assets/model') : name;
}
