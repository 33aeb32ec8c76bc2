/** The first index of `byte`, or else `end`. On a short range, `indexOf` costs more to call than to run. */
export function seekByte(view: DataView, start: number, end: number, byte: number): number {
  const fourTimes = Math.imul(byte, 0x01010101);
  let at = start;
  for (; at + 4 <= end; at += 4) {
    // The byte is now a zero, and the lowest bit that this test leaves lies in the first zero byte.
    const word = view.getInt32(at, true) ^ fourTimes;
    const zeros = ((word - 0x01010101) | 0) & ~word & 0x80808080;
    if (zeros !== 0) return at + ((31 - Math.clz32(zeros & -zeros)) >> 3);
  }
  while (at < end && view.getUint8(at) !== byte) at++;
  return at;
}
