import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';

export const isDraggingFiles = signal(false);

/** Handles a drop anywhere in the window, since the browser would otherwise navigate to the file. */
export function useFileDrop(onFiles: (files: File[]) => void): void {
  useEffect(() => {
    const listeners = new AbortController();
    const handleDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      isDraggingFiles.value = event.type === 'dragover';
      if (event.type === 'drop') onFiles([...event.dataTransfer.files]);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, handleDrag, { signal: listeners.signal });
    return () => listeners.abort();
  }, []);
}
