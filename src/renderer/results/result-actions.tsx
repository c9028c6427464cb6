import { Copy, Download, FileJson, FileSpreadsheet, FileText, Image } from 'lucide-react';
import { useMutation } from '@tanstack/react-query';
import type { Answer } from '../../shared/answer.ts';
import { Button, IconButton, Menu, MenuItem, toastError } from '../kit/index.ts';
import type { ChartData } from './chart-data.ts';
import type { ShownRows } from './rows.ts';
import { copyRows, exportRows, savePicture } from './saving.ts';

interface Props {
  answer: Answer;
  shown: ShownRows;
  chart: ChartData | null;
  title: string;
}

export function ResultActions({ answer, shown, chart, title }: Props) {
  const saving = useMutation({ mutationFn: (save: () => Promise<void>) => save(), onError: toastError });
  return (
    <div className="result-actions row no-print">
      <IconButton
        size="small"
        icon={Copy}
        label="Copy all rows"
        onClick={() => copyRows(answer, shown).catch(toastError)}
      />
      <Menu
        trigger={
          <Button size="small" variant="ghost" icon={Download} busy={saving.isPending}>
            Export
          </Button>
        }
      >
        <MenuItem icon={FileText} onSelect={() => saving.mutate(() => exportRows(answer, shown, title, 'csv'))}>
          CSV
        </MenuItem>
        <MenuItem icon={FileSpreadsheet} onSelect={() => saving.mutate(() => exportRows(answer, shown, title, 'xlsx'))}>
          Excel workbook
        </MenuItem>
        <MenuItem icon={FileJson} onSelect={() => saving.mutate(() => exportRows(answer, shown, title, 'json'))}>
          JSON
        </MenuItem>
        {chart && (
          <MenuItem icon={Image} onSelect={() => saving.mutate(() => savePicture(chart, title))}>
            Chart as PNG
          </MenuItem>
        )}
      </Menu>
    </div>
  );
}
