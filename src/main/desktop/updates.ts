import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { app, BrowserWindow, dialog } from 'electron';
import { logFailure } from '../app/log.ts';

const say = (message: string, detail: string) => dialog.showMessageBox({ message, detail });

async function agrees(message: string, detail: string, action: string): Promise<boolean> {
  return (await dialog.showMessageBox({ message, detail, buttons: [action, 'Not now'], cancelId: 1 })).response === 0;
}

const showProgress = (fraction: number) => BrowserWindow.getAllWindows()[0]?.setProgressBar(fraction);

async function offerUpdate(): Promise<unknown> {
  const current = `You have Shoptalk ${app.getVersion()}.`;
  const cannotUpdate = () => say('This copy cannot update itself.', `${current} Only an installed release can.`);
  if (!existsSync(join(process.resourcesPath, 'app-update.yml'))) return cannotUpdate();

  const { autoUpdater } = (await import('electron-updater')).default;
  autoUpdater.autoDownload = false;
  const result = await autoUpdater.checkForUpdates();
  if (!result) return cannotUpdate();
  if (!result.isUpdateAvailable) return say('Shoptalk is up to date.', current);
  if (!(await agrees(`Shoptalk ${result.updateInfo.version} is available.`, current, 'Download'))) return;

  autoUpdater.removeAllListeners('download-progress');
  autoUpdater.on('download-progress', ({ percent }) => showProgress(percent / 100));
  await autoUpdater.downloadUpdate().finally(() => showProgress(-1));
  const restart = await agrees('The update is ready.', 'It is installed when Shoptalk closes.', 'Restart now');
  if (restart) autoUpdater.quitAndInstall();
}

/** The only time that the app asks about updates: it never checks by itself. */
export async function checkForUpdates(home: string): Promise<void> {
  await offerUpdate().catch((error) => {
    logFailure(home, 'updating', error);
    return say('Shoptalk could not be updated.', 'Check your internet connection, then try again.');
  });
}
