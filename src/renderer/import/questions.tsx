import type { ImportChoices, ImportQuestion, TableChoices } from '../../shared/files.ts';
import { Button, Disclosure, Field, Notice, Select } from '../kit/index.ts';

export interface Choosing {
  choices: ImportChoices;
  choose(choices: ImportChoices): void;
  chooseForTable(tableId: string, choices: TableChoices): void;
}

const ENCODINGS = [
  'UTF-8',
  'UTF-16LE',
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'macintosh',
  'Shift_JIS',
  'GB18030',
  'Big5',
  'EUC-KR',
];

const SETTINGS = {
  dateOrder: {
    label: 'Dates',
    options: [
      ['day-first', 'Day first (31/12/2026)'],
      ['month-first', 'Month first (12/31/2026)'],
    ],
  },
  decimalMark: {
    label: 'Numbers',
    options: [
      ['point', 'Decimal point (1,234.50)'],
      ['comma', 'Decimal comma (1.234,50)'],
    ],
  },
  encoding: { label: 'Text encoding', options: ENCODINGS.map((name) => [name, name]) },
  timeZone: {
    label: 'Shop’s time zone',
    options: ['UTC', ...Intl.supportedValuesOf('timeZone').filter((name) => name !== 'UTC')].map((name) => [
      name,
      name,
    ]),
  },
};

export function Question({ question, choose, chooseForTable }: Choosing & { question: ImportQuestion }) {
  const { about, tableId, columns, message } = question;
  const forTable = (label: string, choices: TableChoices) => ({ label, pick: () => chooseForTable(tableId, choices) });
  const answers =
    about === 'key'
      ? [forTable('Replace the old rows', { key: columns }), forTable('Keep both', { key: [] })]
      : about === 'split'
        ? [forTable('Count it once', { split: true }), forTable('Count it on every row', { split: false })]
        : SETTINGS[about].options.map(([value, label]) => ({ label, pick: () => choose({ [about]: value }) }));
  return (
    <Notice tone="warning">
      <p>{message}</p>
      <div className="row wrap import-answers">
        {answers.map(({ label, pick }) => (
          <Button key={label} size="small" onClick={pick}>
            {label}
          </Button>
        ))}
      </div>
    </Notice>
  );
}

export function ReadingOptions({ choices, choose }: Choosing) {
  return (
    <Disclosure title="How the files are read">
      <div className="import-fields">
        {Object.entries(SETTINGS).map(([name, { label, options }]) => (
          <Field key={name} label={label}>
            <Select
              value={choices[name as keyof typeof SETTINGS] ?? ''}
              onChange={({ target }) => choose({ [name]: target.value || undefined })}
            >
              <option value="">Automatic</option>
              {options.map(([value, text]) => (
                <option key={value} value={value}>
                  {text}
                </option>
              ))}
            </Select>
          </Field>
        ))}
      </div>
    </Disclosure>
  );
}
