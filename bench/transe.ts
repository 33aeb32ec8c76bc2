// TransE on FB15k-237: the filtered MRR of the defaults, and what PyKEEN reaches in a multiple of the same CPU time.
import { join } from 'node:path';
import { type BenchContext, timePeer, timeQuerist } from './context.ts';

const PEER_ALLOWANCE = 8;

export async function run(context: BenchContext): Promise<void> {
  const { data, scratch, report } = context;
  const directory = join(data, 'graphs/fb15k-237');
  const command = ['embed', directory, '--threads', '1', '-o', join(scratch, 'vectors.bin')];
  const { cpuSeconds, peakMegabytes } = timeQuerist(context, command);
  report(
    'default training, one thread, whole process',
    `${cpuSeconds.toFixed(1)} CPU s, ${peakMegabytes.toFixed(0)} MB`,
  );
  const { mrr, hitsAt10 } = JSON.parse(timeQuerist(context, [...command, '--evaluate', 'test']).stdout);
  report('filtered MRR and hits at 10, test split', `${mrr.toFixed(4)} and ${hitsAt10.toFixed(4)}`);

  const peer = JSON.parse(timePeer(context, 'transe.py', [directory, `${PEER_ALLOWANCE * cpuSeconds}`]).stdout);
  report(
    `PyKEEN after ${peer.epochs} epochs, ${peer.seconds.toFixed(0)} CPU s of training (${(peer.seconds / cpuSeconds).toFixed(1)}x)`,
    `MRR ${peer.mrr.toFixed(4)} on ${peer.facts} test facts`,
  );
}
