import { Download } from 'lucide-react';
import { formatBytes } from '../../shared/format-bytes.ts';
import { useAction } from '../bridge/calls.ts';
import { Button, Card, Notice } from '../kit/index.ts';
import { showPage } from '../state/view.ts';
import { ConsentNotice } from './consent-notice.tsx';
import { chooseModelFile, useCopies } from './copying.ts';
import { Transfers } from './transfers.tsx';
import { useModelList, useModelStatus } from './use-models.ts';

/** What stands between the user and a first answer. Nothing, once a model is ready. */
export function ModelSetup() {
  const { data: list } = useModelList();
  const downloads = useModelStatus()?.downloads ?? [];
  const copies = useCopies();
  const download = useAction('models:download');
  if (!list) return null;
  if (list.chosen) return list.remote?.allowed ? null : <ConsentNotice list={list} />;

  const openModels = () => showPage('models');
  if (list.problem) {
    return (
      <Notice
        tone="warning"
        title="The model is not ready"
        action={
          <Button size="small" onClick={openModels}>
            Open Models
          </Button>
        }
      >
        {list.problem}
      </Notice>
    );
  }

  const recommended = list.models.find((model) => model.recommended);
  const hasBegun = downloads.length + copies.length > 0;
  return (
    <Card className="models-setup stack" role="region" aria-label="Get a model">
      <div>
        <h3>{hasBegun ? 'Getting your model' : 'One step left: get a model'}</h3>
        <p className="muted">
          {hasBegun
            ? 'Meanwhile you can open your data and run SQL. The Board and saved questions need no model.'
            : recommended
              ? `A model turns your words into queries, on this computer. ${recommended.name} suits this one. After this one download, Shoptalk works offline.`
              : 'A model turns your words into queries. None of the suggested ones suits this computer or server, but you can choose another.'}
        </p>
      </div>
      <Transfers />
      {hasBegun ? (
        <div className="row wrap">
          <Button size="small" onClick={() => showPage('board')}>
            Open the Board
          </Button>
          <Button size="small" onClick={() => showPage('saved')}>
            Try a saved question
          </Button>
        </div>
      ) : (
        <div className="row wrap">
          {recommended && (
            <Button
              variant="primary"
              icon={Download}
              busy={download.isPending}
              onClick={() => download.mutate({ name: recommended.name })}
            >
              Download ({formatBytes(recommended.bytes ?? 0)})
            </Button>
          )}
          <Button variant="ghost" onClick={chooseModelFile}>
            I have a model file
          </Button>
          <Button variant="ghost" onClick={openModels}>
            Other choices
          </Button>
        </div>
      )}
    </Card>
  );
}
