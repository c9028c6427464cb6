import { commandNames, commands } from '../../shared/commands.ts';
import { shortcutLabel } from '../bridge/shortcuts.ts';
import { Dialog } from '../kit/index.ts';

const whileTyping = [
  ['New line in a question', 'Shift+Enter'],
  ['Take a completion', 'Tab'],
  ['Bring back the last question', '↑'],
];

export function ShortcutsDialog({ onClose }: { onClose(): void }) {
  const rows = commandNames.map((name) => [commands[name].label.replace('…', ''), shortcutLabel(name)]);
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl className="shortcuts" tabIndex={0}>
        {[...rows, ...whileTyping].map(
          ([label, keys]) =>
            keys && (
              <div key={label} className="row">
                <dt className="grow">{label}</dt>
                <dd>
                  <kbd>{keys}</kbd>
                </dd>
              </div>
            ),
        )}
      </dl>
    </Dialog>
  );
}
