import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { IpcChannel, Preload } from '../shared/transport.ts';

const CHANNEL: IpcChannel = 'shoptalk';

contextBridge.exposeInMainWorld('shoptalk', {
  send: (request) => ipcRenderer.send(CHANNEL, request),
  listen: (listener) => void ipcRenderer.on(CHANNEL, (_event, message) => listener(message)),
  pathOf: (file) => webUtils.getPathForFile(file),
} satisfies Preload);
