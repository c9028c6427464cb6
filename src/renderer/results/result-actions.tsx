import { useMutation } from '@tanstack/react-query';
import { Copy, Download, FileJson, FileSpreadsheet, FileText, Image } from 'lucide-react';
import { useId } from 'react';
import type { Answer } from '../../shared/answer.ts';
import { call } from '../bridge/calls.ts';
import { Button, IconButton, Menu, MenuItem, Spinner, toastError } from '../kit/index.ts';
import type { ChartData } from './chart-data.ts';
import type { ShownRows } from './rows.ts';
import { copyRows, exportRows, savePicture } from './saving.ts';

const formats = [
  { format: 'csv', label: 'CSV', icon: FileText },
  { format: 'xlsx', label: 'Excel workbook', icon: FileSpreadsheet },
  { format: 'json', label: 'JSON', icon: FileJson },
] as const;

interface Props {
  answer: Answer;
  shown: ShownRows;
  chart: ChartData | null;
  title: string;
}

export function ResultActions({ answer, shown, chart, title }: Props) {
  const requestId = useId();
  const saving = useMutation({ mutationFn: (save: () => Promise<void>) => save(), onError: toastError });
  const trigger = (
    <Button size="small" variant="ghost">
      {saving.isPending ? <Spinner /> : <Download aria-hidden />}
      Export
    </Button>
  );
  return (
    <div className="result-actions row no-print">
      {saving.isPending && (
        <Button size="small" variant="ghost" onClick={() => call('answers:stop', { requestId }).catch(toastError)}>
          Stop exporting
        </Button>
      )}
      <IconButton
        size="small"
        icon={Copy}
        label="Copy all rows"
        onClick={() => copyRows(answer, shown).catch(toastError)}
      />
      <Menu trigger={trigger}>
        {formats.map(({ format, label, icon }) => (
          <MenuItem
            key={format}
            icon={icon}
            disabled={saving.isPending}
            onSelect={() => saving.mutate(() => exportRows(answer, shown, title, format, requestId))}
          >
            {label}
          </MenuItem>
        ))}
        {chart && (
          <MenuItem
            icon={Image}
            disabled={saving.isPending}
            onSelect={() => saving.mutate(() => savePicture(chart, title))}
          >
            Chart as PNG
          </MenuItem>
        )}
      </Menu>
    </div>
  );
}
