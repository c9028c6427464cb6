import { ArrowRight, FolderOpen, Server } from 'lucide-react';
import { errorInfo } from '../../shared/errors.ts';
import type { SourceInfo } from '../../shared/sources.ts';
import { useCall } from '../bridge/calls.ts';
import icon from '../icon.svg';
import { Button, Notice } from '../kit/index.ts';
import { ModelSetup } from '../models/model-setup.tsx';
import { chooseFiles } from '../shell/opening-files.ts';
import { showDialog } from '../state/dialogs.ts';
import { showPage } from '../state/view.ts';
import { askInChat } from './asking.ts';
import { Remedy } from './remedy.tsx';

const MAX_SUGGESTIONS = 6;

/** What a new conversation shows. On a first run it is also the whole of the set-up. */
export function Welcome({ source }: { source: SourceInfo }) {
  const { data: questions = [], error } = useCall('suggest:questions', { sourceId: source.id });
  const { data: sources } = useCall('sources:list', undefined, { staleTime: Infinity });
  const { data: knowledge } = useCall('knowledge:get', { sourceId: source.id });
  const hasOnlySamples = sources?.every(({ kind }) => kind === 'sample');

  return (
    <div className="transcript welcome">
      <div className="welcome-heading">
        <img src={icon} alt="" width={36} height={36} />
        <div>
          <h2>What would you like to know?</h2>
          <p className="muted">
            Ask {source.kind === 'sample' ? `the ${source.name} sample` : source.name} in plain words. Your data is only
            read, never changed.
          </p>
        </div>
      </div>
      {error && (
        <Notice
          tone="danger"
          title={`${source.name} could not be opened`}
          action={<Remedy code={errorInfo(error).code} sourceId={source.id} />}
        >
          {error.message}
        </Notice>
      )}
      {knowledge?.savedQuestionsOnly ? (
        <Notice
          action={
            <Button size="small" onClick={() => showPage('saved')}>
              See them
            </Button>
          }
        >
          This source answers saved questions only.
        </Notice>
      ) : (
        <ModelSetup />
      )}
      <div className="welcome-questions" role="group" aria-label="Suggested questions">
        {questions.slice(0, MAX_SUGGESTIONS).map((question) => (
          <button key={question} type="button" onClick={() => askInChat(question)}>
            <span className="grow">{question}</span>
            <ArrowRight aria-hidden />
          </button>
        ))}
      </div>
      {hasOnlySamples && (
        <div className="welcome-own row wrap">
          <p className="grow">
            <strong>Use your own data</strong>
            <span className="muted small">Drop a spreadsheet or database on this window.</span>
          </p>
          <Button icon={FolderOpen} onClick={() => chooseFiles()}>
            Open a file
          </Button>
          <Button icon={Server} onClick={() => showDialog({ name: 'connect' })}>
            Connect a server
          </Button>
        </div>
      )}
    </div>
  );
}
