import { useEffect, useId, useRef, useState, type KeyboardEvent } from 'react';
import type { Completion } from '../../shared/workspace.ts';
import { call } from '../bridge/calls.ts';
import { useTyped, warm } from './asking.ts';
import { isSendKey } from './question-bubble.tsx';

interface Props {
  sourceId: string;
  placeholder: string;
  /** What the up arrow brings back into an empty box. */
  lastQuestion?: string;
  onSend(): void;
}

/** `active` stays at -1 until an arrow key picks one, so that Enter asks what was typed. */
const NONE = { options: [] as Completion[], active: -1, typed: '' };

export function QuestionBox({ sourceId, placeholder, lastQuestion, onSend }: Props) {
  const { question, focusCount } = useTyped();
  const [offer, setOffer] = useState(NONE);
  const box = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const options = question.startsWith(offer.typed) ? offer.options : [];
  const textToCaret = () => box.current?.value.slice(0, box.current.selectionStart);

  useEffect(() => box.current?.focus(), [focusCount]);

  function onChange(text: string) {
    useTyped.setState({ question: text });
    warm(sourceId);
    const typed = textToCaret()!;
    call('suggest:complete', { sourceId, text: typed }).then(
      (found) => typed === textToCaret() && setOffer({ options: found, active: -1, typed }),
      () => setOffer(NONE),
    );
  }

  function accept({ text, from }: Completion) {
    const { current } = box;
    current!.setRangeText(text, from, current!.selectionStart, 'end');
    useTyped.setState({ question: current!.value });
    setOffer(NONE);
  }

  function actionOf(event: KeyboardEvent): (() => void) | undefined {
    const { key } = event;
    const active = options[offer.active];
    if (event.nativeEvent.isComposing) return undefined;
    if (isSendKey(event)) return active ? () => accept(active) : onSend;
    if (key === 'ArrowUp' && !question && lastQuestion) return () => useTyped.setState({ question: lastQuestion });
    if (options.length === 0) return undefined;
    if (key === 'Tab' && !event.shiftKey) return () => accept(active ?? options[0]!);
    if (key === 'Escape') return () => setOffer(NONE);
    if (key === 'ArrowDown') return () => setOffer({ ...offer, active: (offer.active + 1) % options.length });
    if (key === 'ArrowUp')
      return () => setOffer({ ...offer, active: (offer.active > 0 ? offer.active : options.length) - 1 });
  }

  return (
    <div className="composer-question" data-text={question}>
      <textarea
        ref={box}
        rows={1}
        dir="auto"
        aria-label="Question"
        aria-autocomplete="list"
        aria-controls={options.length > 0 ? listId : undefined}
        aria-activedescendant={options[offer.active] && `${listId}${offer.active}`}
        placeholder={placeholder}
        value={question}
        onChange={(event) => onChange(event.target.value)}
        onSelect={() => textToCaret()!.startsWith(offer.typed) || setOffer(NONE)}
        onBlur={() => setOffer(NONE)}
        onKeyDown={(event) => {
          const action = actionOf(event);
          if (action) event.preventDefault();
          action?.();
        }}
      />
      {options.length > 0 && (
        <div id={listId} className="floating menu composer-completions" role="listbox" aria-label="Completions">
          {options.map((option, index) => (
            <div
              key={index}
              id={`${listId}${index}`}
              className="menu-item"
              role="option"
              aria-selected={index === offer.active}
              onMouseDown={(event) => (event.preventDefault(), accept(option))}
            >
              <span className="truncate">{option.text}</span>
              <span className="grow truncate muted small">{option.detail}</span>
              {index === Math.max(0, offer.active) && <kbd>Tab</kbd>}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
