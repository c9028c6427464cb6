import { Play, Square } from 'lucide-react';
import { useState } from 'react';
import { create } from 'zustand';
import { errorInfo } from '../../shared/errors.ts';
import { formatBytes } from '../../shared/format-bytes.ts';
import type { ModelList } from '../../shared/models.ts';
import { call, refresh, useAction, useCall } from '../bridge/calls.ts';
import { Button, Checkbox, Notice, Section, Spinner } from '../kit/index.ts';

interface Trial {
  running: { name: string; requestId: string } | null;
  problem: string | null;
}

/** A test takes minutes, and goes on while the user looks elsewhere. */
const useTrial = create<Trial>(() => ({ running: null, problem: null }));

async function testModels(sourceId: string, names: string[]): Promise<void> {
  try {
    for (const name of names) {
      const running = { name, requestId: crypto.randomUUID() };
      useTrial.setState({ running, problem: null });
      await call('models:test', { sourceId, ...running });
      await refresh('models:scores');
    }
  } catch (error) {
    const { code, message } = errorInfo(error);
    if (code !== 'stopped') useTrial.setState({ problem: message });
  } finally {
    useTrial.setState({ running: null });
  }
}

export function TestPanel({ list, sourceId }: { list: ModelList; sourceId: string }) {
  const { data: scores = [] } = useCall('models:scores', { sourceId });
  const { running, problem } = useTrial();
  const [picked, setPicked] = useState(list.chosen ? [list.chosen] : []);
  const stop = useAction('answers:stop');
  const names = list.models.filter((model) => model.installed).map((model) => model.name);
  const pick = (name: string, isPicked: boolean) =>
    setPicked(names.filter((one) => (one === name ? isPicked : picked.includes(one))));

  const action = running ? (
    <Button icon={Square} onClick={() => stop.mutate({ requestId: running.requestId })}>
      Stop
    </Button>
  ) : (
    <Button
      variant="primary"
      icon={Play}
      disabled={picked.length === 0}
      onClick={() => void testModels(sourceId, picked)}
    >
      Run the test
    </Button>
  );
  return (
    <Section
      title="Which model suits this data?"
      description="Each ticked model answers the questions that you confirmed for this source, or a sample’s own. That can take some minutes a model."
      actions={action}
    >
      {problem && <Notice tone="warning">{problem}</Notice>}
      {names.length === 0 ? (
        <p className="muted">Install a model first.</p>
      ) : (
        <table className="table">
          <thead>
            <tr>
              <th>Model</th>
              {['Right answers', 'Wrong, no warning', 'Seconds each', 'Memory'].map((heading) => (
                <th key={heading} className="number">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {names.map((name) => {
              const { report, memoryBytes } = scores.find((score) => score.model === name) ?? {};
              const cells = report && [
                `${report.right + report.rightFlagged + report.declined} of ${report.cases}`,
                report.wrongUnflagged + report.notDeclined,
                report.medianSeconds.toFixed(1),
                memoryBytes ? formatBytes(memoryBytes) : 'unknown',
              ];
              return (
                <tr key={name}>
                  <td>
                    <Checkbox
                      label={name}
                      checked={picked.includes(name)}
                      disabled={Boolean(running)}
                      onChange={(isPicked) => pick(name, isPicked)}
                    />
                  </td>
                  {cells && running?.name !== name ? (
                    cells.map((cell, index) => (
                      <td key={index} className="number">
                        {cell}
                      </td>
                    ))
                  ) : (
                    <td colSpan={4} className="number muted">
                      {running?.name === name ? (
                        <span className="models-testing row">
                          <Spinner /> Testing…
                        </span>
                      ) : (
                        'Not tested'
                      )}
                    </td>
                  )}
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
    </Section>
  );
}
