import { useMutation } from '@tanstack/react-query';
import { Archive, ArchiveRestore, ClipboardCopy, Monitor, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { LibrarySettings } from '../books/library-settings.tsx';
import { bridge } from '../bridge/bridge.ts';
import { useAction, useCall } from '../bridge/calls.ts';
import { Button, Card, Page, Section, Segmented, Switch } from '../kit/index.ts';
import { runCommand } from '../shell/commands.ts';
import { setTheme, useTheme } from '../state/theme.ts';
import './settings.css';

const THEMES = [
  { value: 'system', label: 'System', icon: Monitor },
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
] as const;

function Setting({ label, hint, children }: { label: string; hint: string; children?: ReactNode }) {
  return (
    <div className="switch-row">
      <div className="grow">
        <span className="settings-label">{label}</span>
        <span className="toggle-hint">{hint}</span>
      </div>
      {children}
    </div>
  );
}

export function SettingsPage() {
  const { theme } = useTheme();
  const { data: answers } = useCall('answers:settings', undefined);
  const configure = useAction('answers:configure', { refresh: ['answers:settings'] });
  const backup = useMutation({ mutationFn: () => runCommand('back-up') });

  return (
    <Page title="Settings">
      <Section title="General">
        <Card className="settings-group">
          <Setting label="Theme" hint="System follows your computer’s light or dark mode.">
            <Segmented label="Theme" options={THEMES} value={theme} onChange={setTheme} />
          </Setting>
          <Switch
            label="Keep it short"
            hint="General answers stay brief, so they come sooner and the laptop stays cooler."
            checked={answers?.keepItShort ?? true}
            disabled={!answers}
            onChange={(keepItShort) => configure.mutate({ ...answers, keepItShort })}
          />
        </Card>
      </Section>
      <Section title="Workspace">
        <Card className="settings-group">
          <Setting
            label="Back up to one file"
            hint="Conversations, boards, saved questions, glossaries and imported spreadsheets. Not passwords, models or your own databases."
          >
            <Button icon={Archive} busy={backup.isPending} onClick={() => backup.mutate()}>
              Back up…
            </Button>
          </Setting>
          <Setting label="Restore a backup" hint="Replaces this workspace, which is backed up first.">
            <Button icon={ArchiveRestore} onClick={() => runCommand('restore')}>
              Restore…
            </Button>
          </Setting>
        </Card>
      </Section>
      <LibrarySettings />
      <Section title="Help">
        <Card className="settings-group">
          <Setting
            label="Diagnostics"
            hint="Versions, hardware and the log, for a bug report. None of your data is in it."
          >
            <Button icon={ClipboardCopy} onClick={() => runCommand('copy-diagnostics')}>
              Copy diagnostics
            </Button>
          </Setting>
          {bridge.desktop && (
            <Setting
              label="Updates"
              hint="Shoptalk never checks by itself. Choose “Check for updates” in the Help menu."
            />
          )}
        </Card>
      </Section>
    </Page>
  );
}
