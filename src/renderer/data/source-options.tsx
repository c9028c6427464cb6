import { useAction, useCall } from '../bridge/calls.ts';
import { Card, Field, Section, Select, Switch } from '../kit/index.ts';
import type { KnowledgeProps } from './use-knowledge.ts';

const currencyNames = new Intl.DisplayNames(undefined, { type: 'currency' });

export function SourceOptions({ sourceId, knowledge, change }: KnowledgeProps) {
  const { data: openToMcp } = useCall('mcp:sources', undefined);
  const allow = useAction('mcp:allow', { refresh: ['mcp:sources'] });
  return (
    <div className="data-pane">
      <Section title="Options" description="These apply to this source only.">
        <Card className="data-options stack">
          <Field label="Currency" hint="Amounts are shown in it. Nothing is converted.">
            <Select
              value={knowledge.currency ?? ''}
              onChange={({ target }) => change(() => ({ currency: target.value || null }))}
            >
              <option value="">None</option>
              {Intl.supportedValuesOf('currency').map((code) => (
                <option key={code} value={code}>
                  {code} – {currencyNames.of(code)}
                </option>
              ))}
            </Select>
          </Field>
          <Switch
            label="Saved questions only"
            hint="Turns free SQL off, for a support desk. Only saved questions are answered."
            checked={knowledge.savedQuestionsOnly}
            onChange={(savedQuestionsOnly) => change(() => ({ savedQuestionsOnly }))}
          />
          <Switch
            label="Open to MCP clients"
            hint="Programs that run shoptalk mcp can read this source, and may send what they read to a cloud model."
            checked={openToMcp?.includes(sourceId) ?? false}
            disabled={!openToMcp}
            onChange={(allowed) => allow.mutate({ sourceId, allowed })}
          />
        </Card>
      </Section>
    </div>
  );
}
