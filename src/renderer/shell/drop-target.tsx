import { FileDown } from 'lucide-react';
import { useEffect, useState } from 'react';
import { bridge } from '../bridge/bridge.ts';
import { EmptyState } from '../kit/index.ts';
import { openFiles } from './opening-files.ts';

/** Takes files dropped anywhere on the window, and those that the system opens with the app. */
export function DropTarget() {
  const [isOver, setOver] = useState(false);

  useEffect(() => {
    // Each element passed over is entered before the last one is left.
    let depth = 0;
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'dragenter') depth++;
      if (event.type === 'dragleave') depth--;
      if (event.type === 'drop') {
        depth = 0;
        void openFiles(bridge.pathsOf([...event.dataTransfer.files]));
      }
      setOver(depth > 0);
    }
    const listening = new AbortController();
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const)
      window.addEventListener(type, onDrag, listening);
    const unsubscribe = bridge.onOpenFiles(openFiles);
    return () => (listening.abort(), unsubscribe());
  }, []);

  return (
    isOver && (
      <div className="drop-target">
        <EmptyState icon={FileDown} title="Drop to open">
          A spreadsheet, a database or a model file. Your file is never changed.
        </EmptyState>
      </div>
    )
  );
}
