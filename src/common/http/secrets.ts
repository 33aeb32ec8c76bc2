/** Finds and redacts secrets in each encoding that a URL, a form or JSON gives them. */
export class Secrets {
  private encodings: string[] = [];

  add(secret: string | undefined): void {
    if (!secret?.trim()) return;
    const inForm = new URLSearchParams({ '': secret }).toString().slice(1);
    const inJson = JSON.stringify(secret).slice(1, -1);
    const all = new Set([...this.encodings, secret, secret.trim(), encodeURIComponent(secret), inForm, inJson]);
    this.encodings = [...all].sort((a, b) => b.length - a.length);
  }

  get isEmpty(): boolean {
    return this.encodings.length === 0;
  }

  occurIn(text: string): boolean {
    return this.encodings.some((encoding) => text.includes(encoding));
  }

  redact(text: string): string {
    return this.encodings.reduce((redacted, encoding) => redacted.replaceAll(encoding, '[hidden]'), text);
  }
}
